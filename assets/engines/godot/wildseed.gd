@tool
extends Node3D
## Gives the Wildseed model under this node its wind and its levels of detail, in Godot 4.
## Beside a landscape's plants.csv, it also places the plants and the rocks.

const WIND := preload("wind.gdshader")
## Where each level before the billboard ends, in metres, for a plant of 1 m. The coarsest is first.
const ENDS_M := [60.0, 30.0, 15.0, 4.0]
## Plants are drawn in cells of this width, each at one level.
const CELL_M := 32.0
## A plant is left out from so many times its height away.
const SIGHT := 150.0
const TRANSLUCENCY := 0.3


func _ready() -> void:
	dress(self)
	var folder := scene_file_path.get_base_dir()
	if scene_file_path.get_file() == "ground.tscn":
		for table in ["plants.csv", "rocks.csv"]:
			var models := read_table(folder.path_join(table))
			for path: String in models:
				scatter(load(folder.path_join(path)).instantiate(), models[path])


## Returns the levels of the plants under a node.
func dress(root: Node) -> Array[Node]:
	var levels := root.find_children("*_LOD?", "MeshInstance3D", true, false)
	for level: MeshInstance3D in levels:
		var siblings := level.get_parent().find_children("*_LOD?", "MeshInstance3D", false, false)
		var height: float = siblings[0].get_aabb().end.y
		var reach := sqrt(siblings[0].get_aabb().get_longest_axis_size())
		var number := siblings.find(level)
		var coarser := siblings.size() - 1 - number
		level.visibility_range_begin = ENDS_M[coarser] * reach if number > 0 else 0.0
		level.visibility_range_end = ENDS_M[coarser - 1] * reach if coarser > 0 else 0.0
		for surface in level.mesh.get_surface_count():
			var material := level.mesh.surface_get_material(surface) as BaseMaterial3D
			if material and level.mesh.surface_get_format(surface) & Mesh.ARRAY_FORMAT_CUSTOM0:
				level.mesh.surface_set_material(surface, swaying(material, height))
	return levels


func swaying(imported: BaseMaterial3D, height: float) -> ShaderMaterial:
	var is_cut_out := imported.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED
	var uniforms := {
		"colour": imported.albedo_color,
		"colour_map": imported.albedo_texture,
		"normal_map": imported.normal_texture,
		"roughness_map": imported.roughness_texture,
		"roughness": imported.roughness,
		"cutoff": imported.alpha_scissor_threshold if is_cut_out else 0.0,
		"is_two_sided": imported.cull_mode == BaseMaterial3D.CULL_DISABLED,
		"translucency": TRANSLUCENCY if is_cut_out else 0.0,
		"height": height,
	}
	var material := ShaderMaterial.new()
	material.shader = WIND
	for uniform: String in uniforms:
		material.set_shader_parameter(uniform, uniforms[uniform])
	return material


## For each model, for each cell, the placings of its copies.
func read_table(path: String) -> Dictionary:
	var file := FileAccess.open(path, FileAccess.READ)
	var first := file.get_csv_line().find("model")
	var models := {}
	while file.get_position() < file.get_length():
		var row := file.get_csv_line()
		var numbers := Array(row.slice(first + 1)).map(func(cell: String): return cell.to_float())
		var foot := Vector3(numbers[0], numbers[1], numbers[2])
		var turn := Quaternion(numbers[3], numbers[4], numbers[5], numbers[6]).normalized()
		var size := Basis.from_scale(Vector3(numbers[7], numbers[8], numbers[7]))
		var cell := Vector2i((Vector2(foot.x, foot.z) / CELL_M).floor())
		var cells: Dictionary = models.get_or_add(row[first], {})
		cells.get_or_add(cell, []).append(Transform3D(Basis(turn) * size, foot))
	return models


func scatter(model: Node, cells: Dictionary) -> void:
	for level: MeshInstance3D in dress(model):
		var sight := level.get_aabb().get_longest_axis_size() * SIGHT + CELL_M
		for placings: Array in cells.values():
			var copies := MultiMeshInstance3D.new()
			copies.multimesh = MultiMesh.new()
			copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
			copies.multimesh.mesh = level.mesh
			copies.multimesh.instance_count = placings.size()
			for index in placings.size():
				copies.multimesh.set_instance_transform(index, placings[index])
			var end := level.visibility_range_end
			copies.visibility_range_begin = level.visibility_range_begin
			copies.visibility_range_end = end if end > 0.0 else sight
			add_child(copies)
	model.free()
