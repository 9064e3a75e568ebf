// A Wildseed plant in Godot 4: wind, and light through its leaves. wildseed.gd fills in the uniforms.
shader_type spatial;
render_mode cull_disabled;

uniform vec4 colour : source_color = vec4(1.0);
uniform sampler2D colour_map : source_color, hint_default_white, filter_linear_mipmap_anisotropic;
uniform sampler2D normal_map : hint_normal, filter_linear_mipmap;
uniform sampler2D roughness_map : hint_default_white, filter_linear_mipmap;
uniform float roughness = 1.0;
uniform float cutoff = 0.0;
uniform bool is_two_sided = false;
uniform float translucency = 0.0;
uniform float height = 10.0;
uniform float wind_strength = 0.7;
uniform vec3 wind_direction = vec3(1.0, 0.0, 0.0);

// UV2 has the weights of the trunk and the limb. CUSTOM0 has that of the leaf, and the limb's phase.
void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	vec3 downwind = normalize(wind_direction * mat3(MODEL_MATRIX));
	float gust = 0.65 + 0.35 * sin(dot(foot, wind_direction) * 0.13 - TIME * 0.95);
	float own = dot(foot.xz, vec2(1.7, 2.3));
	float phase = CUSTOM0.y;
	// As with a pendulum, a tall plant swings slowly.
	float time = TIME * inversesqrt(height + 0.3);

	float lean = UV2.x * (0.7 + 0.5 * sin(time * 4.5 + own)) * 0.11 * sqrt(height) * min(height, 1.0);
	float nod = UV2.y * sin(time * (7.0 + 4.0 * phase) + phase * 40.0 + own) * 0.035 * height;
	float flutter = CUSTOM0.x * sin(TIME * 5.0 + phase * 30.0 + dot(VERTEX, vec3(2.0))) * min(0.07, 0.035 * height);
	VERTEX += (downwind * (lean + 0.6 * nod) + vec3(0.0, nod + flutter, 0.0)) * gust * wind_strength;
}

void fragment() {
	// A leaf's back is a face of its own.
	if (!FRONT_FACING && !is_two_sided) {
		discard;
	}
	vec4 texel = texture(colour_map, UV) * colour * COLOR;
	ALBEDO = texel.rgb;
	ALPHA = texel.a;
	ALPHA_SCISSOR_THRESHOLD = cutoff;
	NORMAL_MAP = texture(normal_map, UV).rgb;
	ROUGHNESS = texture(roughness_map, UV).g * roughness;
	BACKLIGHT = vec3(translucency);
}
