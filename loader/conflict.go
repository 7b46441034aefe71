package loader

import (
	"slices"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
)

const (
	// farApart is a time within which a cluster rarely replaces all of its nodes.
	farApart = 30 * 24 * time.Hour
	// maxOwnersRead limits the objects whose owners are compared, because each needs to be decoded.
	maxOwnersRead = 200
)

// conflictsWith reports whether two groups show signs of being different clusters.
// One UID in common outweighs every sign but the cluster ID.
func (c group) conflictsWith(other group) bool {
	if id := other.clusterID(); id != "" && c.clusterID() != "" {
		return id != c.clusterID()
	}
	if other[0].inSameRun(c[0]) || other[0].isRunDirectory() && c[0].outer == other[0] || other[0].outer == c[0] && other[0].isPartOfOuter() {
		return false
	}
	differs := false
	for _, added := range other {
		same, different := c.compareUIDs(added)
		if same {
			return false
		}
		differs = differs || different
	}
	return differs || c.sharesNeitherNodeNorTime(other)
}

// groupIndex finds the objects of a group. It is kept on the group's first root, and extended when the group has grown.
type groupIndex struct {
	objects map[graph.Ref]rootObject
	roots   int
}

type rootObject struct {
	*graph.Object
	root *root
}

func (c group) objects() map[graph.Ref]rootObject {
	index := &c[0].index
	if index.objects == nil {
		index.objects = map[graph.Ref]rootObject{}
	}
	for ; index.roots < len(c); index.roots++ {
		for _, f := range c[index.roots].files {
			for _, object := range f.Objects {
				index.objects[object.Ref] = rootObject{object, c[index.roots]}
			}
		}
	}
	return index.objects
}

func (c group) clusterID() string {
	if at := slices.IndexFunc(c, func(r *root) bool { return r.clusterID != "" }); at >= 0 {
		return c[at].clusterID
	}
	return ""
}

// compareUIDs looks for an object that has the same UID in the group and in the added root,
// and for one whose different UIDs do not mean that it was deleted and created again.
func (c group) compareUIDs(added *root) (same, different bool) {
	ownersRead := 0
	for _, f := range added.files {
		for _, object := range f.Objects {
			if known, found := c.objects()[object.Ref]; found && uidOf(known.Object) != "" && uidOf(object) != "" {
				same = uidOf(known.Object) == uidOf(object) || shareOwner(known.Object, object)
				different = different || cannotBeRecreated(known, rootObject{object, added})
			}
			if ownersRead++; !same && ownersRead <= maxOwnersRead {
				sameOwner, otherCluster := c.compareOwners(object)
				same, different = sameOwner, different || otherCluster
			}
			if same {
				return true, false
			}
		}
	}
	return false, different
}

// cannotBeRecreated reports whether two objects with the same name and different UIDs must be from different clusters.
func cannotBeRecreated(known, added rootObject) bool {
	// Between sibling directories, any object but a pod counts. A loose file beside a whole collection is a follow-up.
	apart := known.root.directory() != added.root.directory()
	siblings := apart && !known.root.isNamedFile() && !added.root.isNamedFile() && (known.root.authority() != wholeCluster || !added.root.collector.Loose)
	if isPermanent(known.Ref) || siblings && known.Kind != graph.Pod {
		return true
	}
	return apart && (siblings || known.Kind != graph.Pod) && known.root.hasSeen(added.Created(), siblings) && added.root.hasSeen(known.Created(), siblings)
}

// hasSeen reports whether the root was collected after a creation time, or gives the fallback if there is no such time.
// If each root was collected after the other's copy of an object was created, both copies existed at once.
func (r *root) hasSeen(created time.Time, fallback bool) bool {
	if created.IsZero() {
		return fallback
	}
	collected, _ := r.span()
	return !created.After(collected)
}

// compareOwners is compareUIDs for the objects of the group that an added object names as its owners.
func (c group) compareOwners(added *graph.Object) (same, different bool) {
	for _, owner := range added.Owners() {
		ref := graph.Ref{Kind: graph.KindOf(owner.APIVersion, owner.Kind), Namespace: added.Namespace, Name: owner.Name}
		if known, found := c.objects()[ref]; found && uidOf(known.Object) != "" && owner.UID != "" {
			same, different = same || uidOf(known.Object) == owner.UID, different || isPermanent(ref)
		}
	}
	return same, different
}

func uidOf(object *graph.Object) string { return object.Text("metadata", "uid") }

func shareOwner(one, other *graph.Object) bool {
	for _, owner := range one.Owners() {
		for _, otherOwner := range other.Owners() {
			if owner.UID != "" && owner.UID == otherOwner.UID {
				return true
			}
		}
	}
	return false
}

// isPermanent reports whether an object lives as long as its cluster.
func isPermanent(ref graph.Ref) bool {
	return ref.Kind == graph.ClusterVersion || ref.Kind == graph.ClusterOperator || ref.Kind == graph.Infrastructure ||
		ref.Kind == graph.Namespace && (ref.Name == "default" || ref.Name == "kube-system")
}

func (c group) sharesNeitherNodeNorTime(other group) bool {
	if c[0].collector.Loose && other[0].collector.Loose && c[0].directory() == other[0].directory() {
		return false
	}
	start, _ := c[0].span()
	otherStart, _ := other[0].span()
	if start.IsZero() || otherStart.IsZero() || start.Sub(otherStart).Abs() < farApart {
		return false
	}
	otherNodes := other.nodeNames()
	if len(otherNodes) == 0 {
		return false
	}
	nodes := c.nodeNames()
	return len(nodes) > 0 && !intersect(nodes, otherNodes)
}

// nodeNames also has the nodes that a collector's pods run on. A loose pod is too weak a sign, as its time is only inferred.
func (c group) nodeNames() map[string]bool {
	names := map[string]bool{}
	for ref, object := range c.objects() {
		if ref.Kind == graph.Node {
			names[ref.Name] = true
		} else if ref.Kind == graph.Pod && !object.root.collector.Loose {
			names[cluster.NodeOf(object.Object).Name] = true
		}
	}
	delete(names, "")
	return names
}
