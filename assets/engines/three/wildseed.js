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
    shader.fragmentShader = shader.fragmentShader.replace("#include <lights_physical_pars_fragment>", LIGHT_THROUGH);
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
  const cohort = (node) => new Cohort(node, new URL(node.userData.model, new URL(url, location.href)).href);
  scene.children.forEach(enliven);
  scene.userData.cohorts = scene.children.filter((node) => node.userData.model).map(cohort);
  return scene;
}

/** Moves the wind on. In a landscape it also picks the near plants, and resolves once they are loaded. */
export async function update(model, camera, seconds) {
  wind.seconds.value = seconds;
  const { cohorts, lastEye } = model.userData;
  const eye = model.worldToLocal(camera.getWorldPosition(new THREE.Vector3()));
  if (!cohorts || lastEye?.distanceTo(eye) < STRIDE_M) return;
  model.userData.lastEye = eye;
  await Promise.all(cohorts.map((cohort) => cohort.follow(eye)));
}
