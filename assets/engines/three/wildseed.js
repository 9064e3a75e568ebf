// Loads Wildseed's plants and landscapes into three.js, with levels of detail, wind, and light
// through the leaves. It is yours to change.
//
//   const model = await load("oak.glb");
//   scene.add(model);
//   update(model, camera, seconds); // in each frame

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** A strength of 1 is a stiff breeze. The direction is along X and Z, and of length 1. */
export const wind = {
  strength: { value: 0.7 },
  direction: { value: new THREE.Vector2(1, 0) },
  seconds: { value: 0 },
};

/** A landscape's plants take their finest level within this many metres, times the root of their height. */
const NEAR_M = 12;
/** The camera goes this far before those are picked again. */
const STRIDE_M = 3;
const ANISOTROPY = 8;
/** Grass grows this far around the camera, with a tuft in each cell of this width. */
const GRASS_M = 36;
const TUFT_CELL_M = 0.4;
const TUFT_HEIGHT_M = 0.32;
const BLADES = 9;

const WIND_FUNCTION = `
attribute vec2 woodWind; // The weights of the trunk and the limb.
attribute vec2 leafWind; // The weight of the leaf, and the limb's phase.
uniform float windStrength, windSeconds, plantHeight;
uniform vec2 windDirection;

// How far a vertex has moved, in the plant's own space.
vec3 swayed(mat4 placing) {
  vec2 foot = placing[3].xz;
  vec3 downwind = normalize(vec3(windDirection.x, 0.0, windDirection.y) * mat3(placing));
  float gust = 0.65 + 0.35 * sin(dot(foot, windDirection) * 0.13 - windSeconds * 0.95);
  float own = dot(foot, vec2(1.7, 2.3));
  float phase = leafWind.y;
  // As with a pendulum, a tall plant swings slowly.
  float time = windSeconds * inversesqrt(plantHeight + 0.3);

  float lean = woodWind.x * (0.7 + 0.5 * sin(time * 4.5 + own)) * 0.11 * sqrt(plantHeight) * min(plantHeight, 1.0);
  float nod = woodWind.y * sin(time * (7.0 + 4.0 * phase) + phase * 40.0 + own) * 0.035 * plantHeight;
  float flutter = leafWind.x * sin(windSeconds * 5.0 + phase * 30.0 + dot(position, vec3(2.0)))
    * min(0.07, 0.035 * plantHeight);
  return (downwind * (lean + 0.6 * nod) + vec3(0.0, nod + flutter, 0.0)) * gust * windStrength;
}
`;

const SWAY = `
#include <begin_vertex>
#ifdef USE_INSTANCING
  transformed += swayed(modelMatrix * instanceMatrix);
#else
  transformed += swayed(modelMatrix);
#endif
`;

// A mip level sharper than usual keeps the leaves of a spray apart.
const SHARP_MAP = `
#ifdef USE_MAP
  diffuseColor *= texture2D(map, vMapUv, -1.0);
#endif
`;

// The light that a leaf lets through is added to what it reflects.
const LIGHT_THROUGH = `
#include <lights_physical_pars_fragment>
uniform float translucency;
void throughLeaf(const in IncidentLight light, const in vec3 at, const in vec3 normal, const in vec3 toEye,
    const in vec3 coatNormal, const in PhysicalMaterial material, inout ReflectedLight reflected) {
  RE_Direct_Physical(light, at, normal, toEye, coatNormal, material, reflected);
  float against = saturate(-dot(normal, light.direction)) + pow(saturate(-dot(toEye, light.direction)), 4.0);
  reflected.directDiffuse += light.color * BRDF_Lambert(material.diffuseColor) * translucency * against;
}
#undef RE_Direct
#define RE_Direct throughLeaf
`;

/** A copy of a material that sways as a plant of this height does. */
function swaying(material, height) {
  const copy = material.clone();
  copy.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, {
      windStrength: wind.strength,
      windDirection: wind.direction,
      windSeconds: wind.seconds,
      plantHeight: { value: height },
      translucency: { value: material.userData.translucency ?? 0 },
    });
    shader.vertexShader = WIND_FUNCTION + shader.vertexShader.replace("#include <begin_vertex>", SWAY);
    shader.fragmentShader = shader.fragmentShader
      .replace("#include <map_fragment>", SHARP_MAP)
      .replace("#include <lights_physical_pars_fragment>", LIGHT_THROUGH);
  };
  return copy;
}

function meshesOf(node) {
  return node.getObjectsByProperty("isMesh", true);
}

/** Gives the meshes of a node shadows, and wind if they have its weights. */
function enliven(node) {
  for (const mesh of meshesOf(node)) {
    const { geometry, material } = mesh;
    mesh.castShadow = !material.transparent;
    mesh.receiveShadow = true;
    if (material.map) material.map.anisotropy = ANISOTROPY;
    if (!geometry.attributes.uv2) continue;
    geometry.setAttribute("woodWind", geometry.attributes.uv1);
    geometry.setAttribute("leafWind", geometry.attributes.uv2);
    mesh.material = swaying(material, node.userData.height_m);
    mesh.customDepthMaterial = swaying(new THREE.MeshDepthMaterial(), node.userData.height_m);
  }
  return node;
}

/** The plant whose finest level is this node of the file. Its collider, if any, is in `userData`. */
async function withLevels(parser, index) {
  const coarser = parser.json.nodes[index].extensions?.MSFT_lod?.ids ?? [];
  const levels = await Promise.all([index, ...coarser].map((level) => parser.getDependency("node", level)));
  const plant = new THREE.LOD();
  plant.name = levels[0].name;
  plant.position.copy(levels[0].position);
  for (const level of levels) {
    level.position.set(0, 0, 0);
    plant.addLevel(enliven(level), level.userData.from_m);
  }
  const { collider } = levels[0].userData;
  if (collider !== undefined) plant.userData.collider = await parser.getDependency("node", collider);
  return plant;
}

/** The plants of a landscape that share a model. Those near the camera are drawn from its own file. */
class Cohort {
  constructor(node, url) {
    this.node = node;
    this.url = url;
    this.far = meshesOf(node);
    const { count, instanceMatrix } = this.far[0];
    const placing = (_, index) => new THREE.Matrix4().fromArray(instanceMatrix.array, index * instanceMatrix.itemSize);
    this.placings = Array.from({ length: count }, placing);
    this.near = null;
  }

  async loadNear() {
    const finest = enliven((await new GLTFLoader().loadAsync(this.url)).scene.children[0]);
    return meshesOf(finest).map(({ geometry, material, customDepthMaterial }) => {
      const mesh = new THREE.InstancedMesh(geometry, material, this.placings.length);
      Object.assign(mesh, { customDepthMaterial, count: 0, castShadow: true, receiveShadow: true });
      this.node.add(mesh);
      return mesh;
    });
  }

  /** `eye` is in the landscape's space. */
  async follow(eye) {
    const foot = new THREE.Vector3();
    const height = this.node.userData.height_m;
    const isNear = (placing) =>
      foot.setFromMatrixPosition(placing).distanceTo(eye) < NEAR_M * Math.sqrt(height * placing.getMaxScaleOnAxis());
    const near = this.placings.filter(isNear);
    if (near.length === 0 && !this.near) return;
    this.near ??= this.loadNear();
    place(await this.near, near);
    place(this.far, this.placings.filter((placing) => !isNear(placing)));
  }
}

/** Reads a picture of the whole square as linear colours, at shares of its sides. */
async function sampler(url, colourSpace) {
  const picture = await createImageBitmap(await (await fetch(url)).blob());
  const side = picture.width;
  const canvas = new OffscreenCanvas(side, side).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, side, side);
  return (u, v) => {
    const first = (Math.floor(v * side) * side + Math.floor(u * side)) * 4;
    return new THREE.Color().setRGB(data[first] / 255, data[first + 1] / 255, data[first + 2] / 255, colourSpace);
  };
}

/** From 0 to 1, and always the same for the same numbers. */
function roll(x, z, number) {
  return THREE.MathUtils.euclideanModulo(Math.sin(x * 12.9898 + z * 78.233 + number * 37.719) * 43758.5453, 1);
}

/** Each blade is a triangle, once for each side, and is lit as the ground is. */
function tuftGeometry() {
  const corners = [];
  for (let blade = 0; blade < BLADES; blade++) {
    const foot = new THREE.Vector3(roll(blade, 0, 0) - 0.5, 0, roll(blade, 0, 1) - 0.5).multiplyScalar(TUFT_CELL_M * 1.3);
    const across = new THREE.Vector3().setFromCylindricalCoords(0.012, blade * 2.4, 0);
    const tip = new THREE.Vector3().setFromCylindricalCoords(0.1, blade, TUFT_HEIGHT_M * (0.5 + roll(blade, 0, 2) / 2));
    const [left, right] = [foot.clone().sub(across), foot.clone().add(across)];
    corners.push(left, right, tip.add(foot), right, left, tip);
  }
  const attribute = (size, of) => new THREE.Float32BufferAttribute(corners.flatMap(of), size);
  return new THREE.BufferGeometry()
    .setFromPoints(corners)
    .setAttribute("normal", attribute(3, () => [0, 1, 0]))
    .setAttribute("color", attribute(3, ({ y }) => Array(3).fill(y > 0 ? 1.7 : 0.6)))
    .setAttribute("woodWind", attribute(2, ({ y }) => [y > 0 ? 4 : 0, 0]))
    .setAttribute("leafWind", attribute(2, () => [0, 0]));
}

/** The sward near the camera, from masks/grass.png. It is no plant of the ecology, so no file has it. */
class Grass {
  static async load(beside, figures) {
    const grass = new Grass();
    grass.figures = figures;
    grass.heights = new Uint16Array(await (await fetch(beside("height.raw"))).arrayBuffer());
    grass.density = await sampler(beside("masks/grass.png"), THREE.LinearSRGBColorSpace);
    grass.colour = await sampler(beside("textures/ground.jpg"), THREE.SRGBColorSpace);
    const material = swaying(new THREE.MeshStandardMaterial({ vertexColors: true }), TUFT_HEIGHT_M);
    grass.mesh = new THREE.InstancedMesh(tuftGeometry(), material, Math.ceil((2 * GRASS_M) / TUFT_CELL_M + 1) ** 2);
    Object.assign(grass.mesh, { name: "grass", count: 0, receiveShadow: true, frustumCulled: false });
    grass.mesh.setColorAt(0, new THREE.Color());
    return grass;
  }

  follow(eye) {
    const { size_m: size, heights: { side, range_m: range } } = this.figures;
    const cells = (middle) => {
      const first = Math.ceil(Math.max(middle - GRASS_M, -size / 2) / TUFT_CELL_M);
      const end = Math.ceil(Math.min(middle + GRASS_M, size / 2) / TUFT_CELL_M);
      return Array.from({ length: Math.max(end - first, 0) }, (_, step) => (first + step) * TUFT_CELL_M);
    };
    const tuft = new THREE.Object3D();
    let count = 0;
    for (const x of cells(eye.x)) {
      for (const z of cells(eye.z)) {
        const [u, v] = [x / size + 0.5, z / size + 0.5];
        const height = this.heights[Math.round(v * (side - 1)) * side + Math.round(u * (side - 1))];
        tuft.position.set(x, (height / 65535) * range, z);
        const nearness = 1 - THREE.MathUtils.smoothstep(tuft.position.distanceTo(eye), GRASS_M / 2, GRASS_M);
        if (nearness === 0 || roll(x, z, 0) >= this.density(u, v).r) continue;
        tuft.rotation.y = roll(x, z, 1) * 2 * Math.PI;
        tuft.scale.y = nearness * (0.6 + roll(x, z, 2) * 0.8);
        tuft.updateMatrix();
        this.mesh.setMatrixAt(count, tuft.matrix);
        this.mesh.setColorAt(count++, this.colour(u, v));
      }
    }
    this.mesh.count = count;
    this.mesh.instanceMatrix.needsUpdate = this.mesh.instanceColor.needsUpdate = true;
  }
}

function place(meshes, placings) {
  for (const mesh of meshes) {
    placings.forEach((placing, index) => mesh.setMatrixAt(index, placing));
    mesh.count = placings.length;
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingSphere = null;
  }
}

/** A landscape's scene.glb, or a group with a THREE.LOD for each plant of a file. */
export async function load(url) {
  const { scene, parser } = await new GLTFLoader().loadAsync(url);
  if (!parser.json.asset.extras.size_m) {
    const plants = await Promise.all(parser.json.scenes[0].nodes.map((index) => withLevels(parser, index)));
    return new THREE.Group().add(...plants);
  }
  const beside = (path) => new URL(path, new URL(url, location.href)).href;
  const cohort = (node) => new Cohort(node, beside(node.userData.model));
  const cohorts = scene.children.map(enliven).filter((node) => node.userData.model).map(cohort);
  const grass = await Grass.load(beside, parser.json.asset.extras);
  scene.userData.followers = [...cohorts, grass];
  return scene.add(grass.mesh);
}

/** Moves the wind on. In a landscape it also picks the near plants, and resolves once they are loaded. */
export async function update(model, camera, seconds) {
  wind.seconds.value = seconds;
  const { followers, lastEye } = model.userData;
  const eye = model.worldToLocal(camera.getWorldPosition(new THREE.Vector3()));
  if (!followers || lastEye?.distanceTo(eye) < STRIDE_M) return;
  model.userData.lastEye = eye;
  await Promise.all(followers.map((follower) => follower.follow(eye)));
}
