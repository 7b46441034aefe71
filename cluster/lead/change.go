package lead

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	// lookBack is long enough for a change to reach the nodes of a pool, one reboot after the other.
	lookBack = 2 * time.Hour
	// clockSlack allows for clocks that differ. A later change is more likely an attempt at a repair.
	clockSlack = time.Minute
	// shortestInstallation dates the end of an installation that the history no longer shows.
	shortestInstallation = 20 * time.Minute
)

// justBefore reports whether something happened shortly before the onset. The installation itself is no change.
func (s search) justBefore(at time.Time) bool {
	installed := cluster.InstalledAt(s.g)
	if at.IsZero() || s.Onset.IsZero() || installed.IsZero() && len(cluster.History(s.g)) > 0 {
		return false
	}
	if version := cluster.ClusterVersion(s.g); version != nil {
		installed = graph.Latest(installed, version.Created().Add(shortestInstallation))
	}
	return at.After(installed) && at.After(s.Onset.Add(-lookBack)) && at.Before(s.Onset.Add(clockSlack))
}

// when dates an event against the onset.
func (s search) when(at time.Time) string {
	if gap := s.Onset.Sub(at); gap >= time.Minute {
		return "at " + prose.Time(at) + ", " + prose.Duration(gap.Round(time.Minute)) + " before the problem began"
	}
	return "at " + prose.Time(at) + ", when the problem began"
}

// Edits returns the entries of managedFields that a person or a deployment tool wrote.
func Edits(object *graph.Object) []metav1.ManagedFieldsEntry {
	if !object.Mentions(settingsTable().Editors...) {
		return nil
	}
	entries, _ := graph.Field[[]metav1.ManagedFieldsEntry](object, "metadata", "managedFields")
	return list.Filter(entries, func(entry metav1.ManagedFieldsEntry) bool {
		isEditor := func(editor string) bool {
			rest, found := strings.CutPrefix(entry.Manager, editor)
			return found && (rest == "" || rest[0] == '-')
		}
		return entry.Subresource != "status" && entry.Time != nil && entry.FieldsV1 != nil && slices.ContainsFunc(settingsTable().Editors, isEditor)
	})
}

// owned returns the names of the fields under a path that an entry owns, and whether it owns the path at all.
func owned(entry metav1.ManagedFieldsEntry, path ...string) ([]string, bool) {
	raw, _ := entry.FieldsV1.MarshalJSON()
	for depth := 0; ; depth++ {
		var fields map[string]json.RawMessage
		_ = json.Unmarshal(raw, &fields) // What is not a mapping owns no field.
		var names []string
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if name, isField := strings.CutPrefix(key, "f:"); isField {
				names = append(names, name)
			}
		}
		// A list, or a value that is replaced as a whole, has no fields of its own.
		if depth == len(path) || depth > 0 && len(names) == 0 {
			return names, true
		}
		if raw = fields["f:"+path[depth]]; raw == nil {
			return nil, false
		}
	}
}

// recentChange says in a sentence that a field was written, or its object created, shortly before the onset. Otherwise it is empty.
func (s search) recentChange(object *graph.Object, called string, path ...string) string {
	if s.justBefore(object.Created()) {
		return " " + prose.Capitalize(called) + " was created " + s.when(object.Created()) + "."
	}
	for _, entry := range Edits(object) {
		if _, owns := owned(entry, path...); owns && s.justBefore(entry.Time.Time) {
			return " The client " + entry.Manager + " changed " + called + " " + s.when(entry.Time.Time) + "."
		}
	}
	return ""
}

// referentChange is recentChange for the ConfigMap or Secret that a setting names.
func (s search) referentChange(name string) string {
	for _, namespace := range []string{cluster.ConfigNamespace, cluster.RouterNamespace} {
		for _, kind := range []graph.Kind{graph.ConfigMap, graph.Secret} {
			object := s.g.Get(graph.Ref{Kind: kind, Namespace: namespace, Name: name})
			if object == nil {
				continue
			}
			if changed := s.recentChange(object, object.String(), "data"); changed != "" {
				return changed
			}
		}
	}
	return ""
}

func (s search) changes() []Lead {
	if s.Onset.IsZero() {
		return nil
	}
	return slices.Concat(s.editedObjects(), s.operatorUpdates(), s.reboots(), s.clusterUpdate())
}

// editedObjects looks at the subjects, at what their pods use, at the target of the error, and at the component's own objects.
func (s search) editedObjects() []Lead {
	near := slices.Concat(s.Subjects[:min(len(s.Subjects), maxCompared)], s.Failure.Target.Objects)
	for _, pod := range s.pods {
		near = append(near, cluster.StableOwner(s.g, pod.Ref), graph.Ref{Kind: graph.Namespace, Name: pod.Namespace})
		for _, edge := range s.g.Edges(pod.Object) {
			if edge.Relation == graph.Uses || edge.Relation == graph.MayUse {
				near = append(near, edge.To)
			}
		}
	}
	objects := list.Map(near, s.g.Get)
	for _, namespace := range s.Namespaces {
		for _, kind := range []graph.Kind{graph.Deployment, graph.DaemonSet, graph.ConfigMap, graph.Secret, graph.Service, graph.Route} {
			objects = append(objects, s.g.ListIn(kind, namespace)...)
		}
	}
	shared := slices.Concat(s.g.ListIn(graph.ConfigMap, cluster.ConfigNamespace), s.g.ListIn(graph.Secret, cluster.ConfigNamespace))
	objects = append(objects, list.Filter(shared, func(object *graph.Object) bool { return s.Component != "" && s.names(object.Name) })...)
	var leads []Lead
	for _, object := range list.Distinct(objects) {
		if object == nil {
			continue
		}
		// The write that created the object is not an edit.
		entries := Edits(object)
		at := slices.IndexFunc(entries, func(entry metav1.ManagedFieldsEntry) bool {
			return s.justBefore(entry.Time.Time) && entry.Time.Sub(object.Created()) > clockSlack
		})
		if at >= 0 {
			leads = append(leads, s.edited(object, entries[at]))
		}
	}
	return leads
}

func (s search) edited(object *graph.Object, entry metav1.ManagedFieldsEntry) Lead {
	const maxFields = 3
	var fields []string
	for _, section := range []string{"spec", "data", "metadata"} {
		names, _ := owned(entry, section)
		fields = append(fields, list.Map(names, func(name string) string { return section + "." + name })...)
	}
	text := "The client " + entry.Manager + " changed " + object.String() + " " + s.when(entry.Time.Time) + "."
	if len(fields) > 0 {
		text += " That client has set " + prose.List(fields, maxFields) + "."
	}
	return Lead{
		Object: object.Ref, Text: text, Recent: true, Fits: !slices.Contains(s.Subjects, object.Ref) && s.names(object.Name),
		Unusual:  cluster.IsPlatformNamespace(object.Namespace),
		Evidence: object.Evidence("metadata", "managedFields", "manager="+entry.Manager, "time"),
		Step:     "Find out what was changed in " + object.String() + " at " + prose.Time(entry.Time.Time) + ", and whether that was intended.",
	}
}

// operatorUpdates finds an InstallPlan in the subject's namespace that followed an earlier one.
func (s search) operatorUpdates() []Lead {
	if len(s.Subjects) == 0 || s.Subjects[0].Namespace == "" || s.Subjects[0].Kind.Group() == graph.InstallPlan.Group() {
		return nil
	}
	plans := s.g.ListIn(graph.InstallPlan, s.Subjects[0].Namespace)
	for _, plan := range plans {
		installed := plan.Condition("Installed")
		versions, _ := graph.Field[[]string](plan, "spec", "clusterServiceVersionNames")
		followsAnother := slices.ContainsFunc(plans, func(other *graph.Object) bool { return other.Created().Before(plan.Created()) })
		if installed.True() && s.justBefore(installed.Since()) && followsAnother && len(versions) > 0 {
			return []Lead{{
				Object: plan.Ref, Recent: true, Evidence: plan.ConditionEvidence("Installed"),
				Text: plan.String() + " installed " + prose.List(versions, 3) + " " + s.when(installed.Since()) + ".",
			}}
		}
	}
	return nil
}

func (s search) reboots() []Lead {
	if len(s.nodes) != 1 {
		return nil
	}
	node := s.nodes[0]
	event, found := cluster.Events(s.g).About(node.Ref).Reason("Rebooted").Newest()
	if !found || !s.justBefore(event.Last()) {
		return nil
	}
	return []Lead{{
		Object: node.Ref, Recent: true, Evidence: event.MessageEvidence(""),
		Text: node.String() + " rebooted " + s.when(event.Last()) + ".",
	}}
}

// clusterUpdate finds an update that had just finished. One that is still under way is the context of the whole report.
func (s search) clusterUpdate() []Lead {
	history := cluster.History(s.g)
	if s.Component == "" || len(history) < 2 || history[0].CompletionTime.IsZero() {
		return nil
	}
	update := history[0]
	if s.Onset.Before(update.StartedTime.Time) || s.Onset.After(update.CompletionTime.Add(lookBack)) {
		return nil
	}
	version := cluster.ClusterVersion(s.g)
	return []Lead{{
		Object: version.Ref, Recent: true, Evidence: version.Evidence("status", "history", "0", "startedTime"),
		Text: "The update from " + history[1].Version + " to " + update.Version + " started " + s.when(update.StartedTime.Time) + ".",
	}}
}
