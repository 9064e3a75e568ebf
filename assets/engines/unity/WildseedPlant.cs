using System.Linq;
using UnityEngine;

/// <summary>
/// Add this to a Wildseed plant that glTFast or UnityGLTF has imported. It makes a LOD Group of the
/// children named _LOD0, _LOD1 and so on, and a convex collider of the one named _collider.
/// For wind, UV1 has the weights of the trunk and the limb, and UV2 that of the leaf and the limb's
/// phase. The importer turns the second value of each into one minus itself.
/// </summary>
[DisallowMultipleComponent]
public class WildseedPlant : MonoBehaviour
{
    /// <summary>The share of the screen's height at which the finest level ends.</summary>
    const float FinestEnds = 0.4f;
    /// <summary>Each further level ends at this share of the last one's.</summary>
    const float Step = 0.4f;
    const float BillboardEnds = 0.004f;

    void Reset()
    {
        var meshes = GetComponentsInChildren<MeshFilter>(true);
        foreach (var plant in meshes.Where(mesh => mesh.name.Contains("_LOD")).GroupBy(mesh => mesh.transform.parent))
        {
            var levels = plant.OrderBy(mesh => mesh.name).ToArray();
            var lods = levels.Select((level, number) => new LOD(
                number == levels.Length - 1 ? BillboardEnds : FinestEnds * Mathf.Pow(Step, number),
                level.GetComponents<Renderer>()));
            var group = GetOrAdd<LODGroup>(plant.Key.gameObject);
            group.SetLODs(lods.ToArray());
            group.RecalculateBounds();
        }
        foreach (var trunk in meshes.Where(mesh => mesh.name.EndsWith("_collider")))
        {
            trunk.GetComponent<Renderer>().enabled = false;
            var hull = GetOrAdd<MeshCollider>(trunk.gameObject);
            hull.sharedMesh = trunk.sharedMesh;
            hull.convex = true;
        }
    }

    static T GetOrAdd<T>(GameObject owner) where T : Component
    {
        return owner.TryGetComponent(out T known) ? known : owner.AddComponent<T>();
    }
}
