package graph

func (s *edgeSet) addRancher() {
	switch from := s.from; from.Kind {
	case Plan:
		s.addAll(Creates, labelled(s.graph.ListIn(Job, from.Namespace), "upgrade.cattle.io/plan", from.Name))
		s.addAll(Selects, Selected(s.graph.List(Node), s.selector("spec", "nodeSelector")))
	case GitRepo:
		s.addAll(Creates, labelled(s.graph.ListIn(Bundle, from.Namespace), "fleet.cattle.io/repo-name", from.Name))
	case Bundle:
		named := labelled(s.graph.List(BundleDeployment), "fleet.cattle.io/bundle-name", from.Name)
		s.addAll(Creates, labelled(named, "fleet.cattle.io/bundle-namespace", from.Namespace))
	}
}

func labelled(objects []*Object, key, value string) []*Object {
	var matching []*Object
	for _, object := range objects {
		if object.Labels()[key] == value {
			matching = append(matching, object)
		}
	}
	return matching
}
