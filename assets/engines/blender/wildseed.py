"""Brings a Wildseed plant or landscape into Blender 4.5, with wind and translucent leaves.

    blender --python wildseed.py -- oak.glb    a plant
    blender --python wildseed.py -- .          the folder of a landscape

Run from Blender's text editor, it takes the landscape or the plants that lie beside it.
Play the timeline to see the wind. Its strength is in the node group "Wildseed gust".
"""

import csv
import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import bpy
from mathutils import Quaternion

# Blender's own types are made as it starts.
Object = Any
Socket = Any
Row = dict[str, str]

SUN_STRENGTH = 4.0
FARTHEST_M = 5000.0
WIND_STRENGTH = 0.7
HOST_HEIGHT_M = 22.0
# Of grass: so many tufts to a square metre, up to so many in all.
TUFTS_PER_M2, MOST_TUFTS = 8.0, 800_000
BLADES = 12
# Cycles draws black where a ray has crossed more leaves' cards than this.
TRANSPARENT_BOUNCES = 128
# The importer's names for TEXCOORD_1 and TEXCOORD_2, whose second values it turns upside down.
WOOD_WIND, LEAF_WIND = "UVMap.001", "UVMap.002"


class Tree:
    """Builds a tree of nodes from calls that each return an output."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree

    def node(self, kind: str, inputs: dict[Any, Any] | None = None, **settings: Any) -> Any:
        node = self.tree.nodes.new(kind)
        node.location.x = 180 * len(self.tree.nodes)
        for name, setting in settings.items():
            setattr(node, name, setting)
        for name, value in (inputs or {}).items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[name])
            else:
                node.inputs[name].default_value = value
        return node.outputs

    def math(self, operation: str, *values: Socket | float) -> Socket:
        return self.node("ShaderNodeMath", dict(enumerate(values)), operation=operation)[0]

    def product(self, first: Socket, *others: Socket | float) -> Socket:
        for other in others:
            first = self.math("MULTIPLY", first, other)
        return first

    def wave(self, rate: Socket | float, phase: Socket | float) -> Socket:
        seconds = self.node("GeometryNodeInputSceneTime")["Seconds"]
        return self.math("SINE", self.math("MULTIPLY_ADD", seconds, rate, phase))

    def attribute(self, name: str, data_type: str = "FLOAT_VECTOR") -> Socket:
        return self.node("GeometryNodeInputNamedAttribute", {"Name": name}, data_type=data_type)[0]

    def along(self, way: tuple[float, float, float]) -> Socket:
        """The position's dot product with `way`."""
        inputs = {0: self.node("GeometryNodeInputPosition")[0], 1: way}
        return self.node("ShaderNodeVectorMath", inputs, operation="DOT_PRODUCT")["Value"]

    def gust(self) -> Socket:
        return self.node("GeometryNodeGroup", node_tree=gust_group())[0]


def new_group(name: str, result: str, **inputs: str) -> tuple[Tree, Any]:
    """A group of geometry nodes with sockets of these types, and the values of its inputs."""
    group = bpy.data.node_groups.new(name, "GeometryNodeTree")
    group.interface.new_socket(result, in_out="OUTPUT", socket_type=f"NodeSocket{result}")
    for socket, kind in inputs.items():
        group.interface.new_socket(socket, in_out="INPUT", socket_type=f"NodeSocket{kind}")
    tree = Tree(group)
    return tree, tree.node("NodeGroupInput")


def gust_group() -> Any:
    """The wind's strength at a place. Gusts travel along X."""
    if known := bpy.data.node_groups.get("Wildseed gust"):
        return known
    tree, _ = new_group("Wildseed gust", "Float")
    strength = tree.node("ShaderNodeValue", label="Strength")[0]
    strength.default_value = WIND_STRENGTH
    gust = tree.math("MULTIPLY_ADD", tree.wave(-0.95, tree.along((0.13, 0.02, 0))), 0.35, 0.65)
    tree.node("NodeGroupOutput", {0: tree.product(gust, strength)})
    return tree.tree


def wind_group() -> Any:
    """Leans the trunk by `Lean` metres, nods each limb and flutters each leaf."""
    if known := bpy.data.node_groups.get("Wildseed wind"):
        return known
    tree, given = new_group("Wildseed wind", "Geometry", Geometry="Geometry", Height="Float", Lean="Float")
    trunk, limb_flipped, _ = tree.node("ShaderNodeSeparateXYZ", {0: tree.attribute(WOOD_WIND)})
    leaf, phase, _ = tree.node("ShaderNodeSeparateXYZ", {0: tree.attribute(LEAF_WIND)})
    limb = tree.math("SUBTRACT", 1, limb_flipped)
    height, gust = given["Height"], tree.gust()
    # As with a pendulum, a tall plant swings slowly.
    pace = tree.math("INVERSE_SQRT", tree.math("ADD", height, 0.3))

    swing = tree.math("MULTIPLY_ADD", tree.wave(tree.product(pace, 4.5), 0), 0.5, 0.7)
    lean = tree.product(trunk, swing, given["Lean"], gust)
    limb_rate = tree.product(tree.math("MULTIPLY_ADD", phase, 4, 7), pace)
    nod = tree.product(limb, tree.wave(limb_rate, tree.product(phase, 40)), height, 0.035, gust)
    reach = tree.math("MINIMUM", tree.product(height, 0.035), 0.07)
    flutter = tree.product(leaf, tree.wave(5, tree.along((2, 2, 2))), reach, gust)

    moved = {"X": tree.math("MULTIPLY_ADD", nod, 0.6, lean), "Z": tree.math("ADD", nod, flutter)}
    offset = tree.node("ShaderNodeCombineXYZ", moved)[0]
    swayed = tree.node("GeometryNodeSetPosition", {"Geometry": given["Geometry"], "Offset": offset})
    tree.node("NodeGroupOutput", {0: swayed[0]})
    return tree.tree


def scatter_group() -> Any:
    """Puts a model on each point, and tips it by `Lean` radians as the gusts pass."""
    if known := bpy.data.node_groups.get("Wildseed scatter"):
        return known
    tree, given = new_group("Wildseed scatter", "Geometry", Geometry="Geometry", Model="Object", Lean="Float")
    swing = tree.math("MULTIPLY_ADD", tree.wave(1.1, tree.along((1.7, 2.3, 0))), 0.5, 0.7)
    tipped = tree.node("ShaderNodeCombineXYZ", {"Y": tree.product(swing, tree.gust(), given["Lean"])})
    turned = tree.node("FunctionNodeRotateRotation", {0: tree.attribute("turn", "QUATERNION"), 1: tipped[0]})
    model = tree.node("GeometryNodeObjectInfo", {"Object": given["Model"], "As Instance": True})
    placing = {
        "Points": given["Geometry"],
        "Instance": model["Geometry"],
        "Rotation": turned[0],
        "Scale": tree.attribute("size"),
    }
    tree.node("NodeGroupOutput", {0: tree.node("GeometryNodeInstanceOnPoints", placing)[0]})
    return tree.tree


def add_modifier(target: Object, group: Any, **inputs: Any) -> None:
    modifier = target.modifiers.new(group.name, "NODES")
    modifier.node_group = group
    for name, value in inputs.items():
        modifier[group.interface.items_tree[name].identifier] = value


def let_light_through(material: Any) -> None:
    """The importer drops glTF's translucency, and keeps its share as a property."""
    share = material.pop("translucency", None)
    if share is None:
        return
    tree = Tree(material.node_tree)
    by_type = {node.type: node for node in material.node_tree.nodes}
    surface = by_type["BSDF_PRINCIPLED"]
    colour, alpha = (surface.inputs[name].links[0].from_socket for name in ("Base Color", "Alpha"))
    through = tree.node("ShaderNodeBsdfTranslucent", {"Color": colour})[0]
    mixed = tree.node("ShaderNodeMixShader", {0: tree.product(alpha, share), 1: surface.outputs[0], 2: through})
    material.node_tree.links.new(mixed[0], by_type["OUTPUT_MATERIAL"].inputs["Surface"])


def lean_m(height: float) -> float:
    """How far the top of a plant leans in a wind of strength 1."""
    return float(0.11 * height**0.5 * min(height, 1.0))


def import_file(path: Path) -> list[Object]:
    """Returns what it shows. Its coarser levels and colliders go into a hidden collection."""
    bpy.ops.import_scene.gltf(filepath=str(path))
    return list(bpy.context.selected_objects)


def add_wind(plant: Object, leans: bool) -> None:
    if "height_m" in plant and LEAF_WIND in plant.data.uv_layers:
        height = plant["height_m"]
        add_modifier(plant, wind_group(), Height=height, Lean=lean_m(height) * leans)


def import_model(path: Path) -> Object:
    """Its finest level, outside the scene. It will show only as its instances."""
    before = set(bpy.data.objects)
    model = import_file(path)[0]
    for other in set(bpy.data.objects) - before - {model}:
        bpy.data.objects.remove(other)
    for owner in model.users_collection:
        owner.objects.unlink(model)
    return model


def scatter(model: Object, rows: list[Row], collection: Any) -> None:
    """glTF has Y up, and Blender Z, so its (x, y, z) is (x, -z, y) here."""

    def numbers(*columns: str) -> list[list[float]]:
        return [[float(row[column]) for column in columns] for row in rows]

    points = bpy.data.meshes.new(model.name)
    points.from_pydata([(x, -z, y) for x, y, z in numbers("scene_x", "scene_y", "scene_z")], [], [])
    turns = numbers("rotation_w", "rotation_x", "rotation_y", "rotation_z")
    turned = [part for w, x, y, z in turns for part in Quaternion((w, x, -z, y)).normalized()]
    points.attributes.new("turn", "QUATERNION", "POINT").data.foreach_set("value", turned)
    sizes = [part for size in numbers("scale_xz", "scale_xz", "scale_y") for part in size]
    points.attributes.new("size", "FLOAT_VECTOR", "POINT").data.foreach_set("vector", sizes)

    placed = bpy.data.objects.new(Path(rows[0]["model"]).stem, points)
    collection.objects.link(placed)
    # A climber leans with the tree that it is on.
    is_on_a_tree = "_on-" in placed.name and not placed.name.endswith(("wall", "snag", "log"))
    sways = is_on_a_tree or LEAF_WIND in model.data.uv_layers
    height = HOST_HEIGHT_M if is_on_a_tree else model["height_m"]
    add_modifier(placed, scatter_group(), Model=model, Lean=sways * lean_m(height) / height / 2)


def over_the_square(tree: Tree, position: Socket, size: float) -> Socket:
    """Where a position is in a picture of the whole square."""
    inputs = {0: position, 1: (1 / size, 1 / size, 0), 2: (0.5, 0.5, 0)}
    return tree.node("ShaderNodeVectorMath", inputs, operation="MULTIPLY_ADD")[0]


def tuft_of_grass(folder: Path, size: float) -> Object:
    """Each blade is a triangle, with the colour of the ground under it."""
    roll = random.Random(0).uniform
    corners = []
    for _ in range(BLADES):
        x, y = roll(-0.25, 0.25), roll(-0.25, 0.25)
        corners += [(x - 0.012, y, 0), (x + 0.012, y, 0), (x + roll(-0.1, 0.1), y + roll(-0.1, 0.1), roll(0.15, 0.35))]
    mesh = bpy.data.meshes.new("tuft")
    mesh.from_pydata(corners, [], [range(first, first + 3) for first in range(0, len(corners), 3)])
    material = bpy.data.materials.new("grass")
    material.use_nodes = True
    tree = Tree(material.node_tree)
    place = over_the_square(tree, tree.node("ShaderNodeNewGeometry")["Position"], size)
    ground = bpy.data.images.load(str(folder / "textures/ground.jpg"))
    colour = {"Color": tree.node("ShaderNodeTexImage", {"Vector": place}, image=ground)[0]}
    sides = {0: tree.node("ShaderNodeBsdfDiffuse", colour)[0], 1: tree.node("ShaderNodeBsdfTranslucent", colour)[0]}
    output = material.node_tree.get_output_node("ALL")
    material.node_tree.links.new(tree.node("ShaderNodeAddShader", sides)[0], output.inputs["Surface"])
    mesh.materials.append(material)
    return bpy.data.objects.new("tuft", mesh)


def add_grass(ground: Object, folder: Path) -> None:
    """The sward is no plant of the ecology, so it is scattered by masks/grass.png."""
    size = json.loads((folder / "scene.json").read_text(encoding="utf-8"))["size_m"]
    mask = bpy.data.images.load(str(folder / "masks/grass.png"))
    mask.colorspace_settings.name = "Non-Color"
    tree, given = new_group("Wildseed grass", "Geometry", Geometry="Geometry")
    place = over_the_square(tree, tree.node("GeometryNodeInputPosition")[0], size)
    share = tree.node("GeometryNodeImageTexture", {"Image": mask, "Vector": place})[0]
    density = tree.product(share, min(TUFTS_PER_M2, MOST_TUFTS / size**2))
    points = tree.node("GeometryNodeDistributePointsOnFaces", {"Mesh": given["Geometry"], "Density": density})
    turn = tree.node("ShaderNodeCombineXYZ", {"Z": tree.along((97, 131, 0))})[0]
    tuft = tree.node("GeometryNodeObjectInfo", {"Object": tuft_of_grass(folder, size), "As Instance": True})
    placing = {"Points": points[0], "Instance": tuft["Geometry"], "Rotation": turn}
    joined = tree.node("GeometryNodeJoinGeometry", {0: tree.node("GeometryNodeInstanceOnPoints", placing)[0]})
    tree.tree.links.new(given["Geometry"], joined[0].node.inputs[0])
    tree.node("NodeGroupOutput", {0: joined[0]})
    add_modifier(ground, tree.tree)


def import_landscape(folder: Path) -> None:
    ground = next(one for one in import_file(folder / "ground.glb") if one.name.startswith("ground"))
    by_model: dict[str, list[Row]] = defaultdict(list)
    for table in ("plants.csv", "rocks.csv"):
        with open(folder / table, encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                by_model[row["model"]].append(row)
    # Each import looks at the whole scene again, so nothing is scattered until all are in.
    models = [import_model(folder / path) for path in by_model]
    collection = bpy.data.collections.new("Plants and rocks")
    bpy.context.scene.collection.children.link(collection)
    for model, rows in zip(models, by_model.values(), strict=True):
        add_wind(model, leans=False)
        scatter(model, rows, collection)
    add_grass(ground, folder)


def bring_in(path: Path) -> None:
    """`path` is a .glb file, a landscape's folder, or a folder of plants."""
    if (path / "plants.csv").exists():
        import_landscape(path)
    else:
        for file in sorted(path.glob("*.glb")) if path.is_dir() else [path]:
            for plant in import_file(file):
                add_wind(plant, leans=True)
    for material in bpy.data.materials:
        let_light_through(material)
    bpy.context.scene.cycles.transparent_max_bounces = TRANSPARENT_BOUNCES


def set_the_stage() -> None:
    """Readies the scene that Blender starts with. Its solid shading would draw leaves as whole cards."""
    if "Cube" in bpy.data.objects:
        bpy.data.objects.remove(bpy.data.objects["Cube"])
    for light in bpy.data.lights:
        light.type = "SUN"
        light.energy = SUN_STRENGTH
    for area in (area for screen in bpy.data.screens for area in screen.areas):
        if area.type == "VIEW_3D":
            area.spaces.active.shading.type = "MATERIAL"
            area.spaces.active.clip_end = FARTHEST_M


if __name__ == "__main__":
    if "--" in sys.argv:
        if not bpy.data.filepath:
            set_the_stage()
        bring_in(Path(sys.argv[-1]).resolve())
    else:
        bring_in(Path(bpy.path.abspath(bpy.context.space_data.text.filepath)).parent)
