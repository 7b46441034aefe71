package finding

import "slices"

// Inventory is the state with which later data from the cluster is compared.
type Inventory struct {
	Items []Item `json:"items"`
	// Coverage distinguishes an object that is gone from one that was not collected.
	Coverage []Coverage `json:"coverage"`
	// OtherHosts are the nodes that pods run on and that were not collected themselves.
	OtherHosts []string `json:"otherHosts,omitempty"`
	// Users are those that a finding or a readiness gate names, except for the platform's own.
	Users []string `json:"users,omitempty"`
}

// Item is a node, an operator or a piece of the cluster's configuration.
type Item struct {
	Subject
	Facts map[string]string `json:"facts"`
}

// Coverage says where the input shows the objects of some kinds.
type Coverage struct {
	// Kinds are as in "Pod" and "Deployment.apps".
	Kinds []string `json:"kinds"`
	// Places are "*" for the whole cluster, "namespace/*", or single objects as "namespace/name".
	Places []string `json:"places"`
}

// The places that stand for many objects.
const (
	WholeCluster   = "*"
	WholeNamespace = "/*"
)

// Covers reports whether the input holds an object, or would if it existed.
func (i Inventory) Covers(s Subject) bool {
	kind := s.Kind
	if s.Group != "" {
		kind += "." + s.Group
	}
	return slices.ContainsFunc(i.Coverage, func(c Coverage) bool {
		return slices.Contains(c.Kinds, kind) && slices.ContainsFunc(c.Places, func(place string) bool {
			return place == WholeCluster || place == s.Namespace+WholeNamespace || place == s.Namespace+"/"+s.Name
		})
	})
}
