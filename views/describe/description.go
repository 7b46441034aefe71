package describe

import (
	"encoding/json"
	"slices"
	"time"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/views/health"
	"mgtriage/views/manifest"
	"mgtriage/views/status"
)

// Description is what Text shows, as data. It is the documented JSON format of describe.
type Description struct {
	Subject  finding.Subject   `json:"subject"`
	File     string            `json:"file"`
	Line     int               `json:"line"`
	Health   health.Health     `json:"health"`
	Findings []finding.Finding `json:"findings"`
	// RelatedFindings are set for an unhealthy object that has no finding of its own.
	RelatedFindings []finding.Finding `json:"relatedFindings,omitempty"`
	// Load is set for a Node.
	Load *status.Load `json:"load,omitempty"`
	// ConfigChange is set for a Node or a pool that is between two MachineConfigs.
	ConfigChange string    `json:"configChange,omitempty"`
	Related      []Related `json:"related"`
	// Events is nil if the events were not collected.
	Events []Event `json:"events"`
	// Object is the object as get prints it. It is null if its text is not valid.
	Object json.RawMessage `json:"object"`
}

// Related is an object that is related to the described one.
type Related struct {
	Relation string          `json:"relation"`
	Subject  finding.Subject `json:"subject"`
	// Presence is "present", "absent" or "not collected".
	Presence string        `json:"presence"`
	Health   health.Health `json:"health"`
}

// Event is an event about the described object.
type Event struct {
	Type    string    `json:"type"`
	Reason  string    `json:"reason"`
	Count   int       `json:"count"`
	First   time.Time `json:"first,omitzero"`
	Last    time.Time `json:"last,omitzero"`
	From    string    `json:"from"`
	Message string    `json:"message"`

	clock graph.Clock
}

// Of describes an object as data. Its arguments are those of Text.
func Of(g *graph.Graph, object *graph.Object, findings []finding.Finding, mask Mask) Description {
	w := newWriter(g, object, findings, mask)
	d := Description{
		Subject: cluster.SubjectOf(object.Ref), File: object.File.Path, Line: object.Line, Health: w.marks.Of(object),
		Findings: append([]finding.Finding{}, w.findingsAbout(object.Ref)...), RelatedFindings: w.nearbyFindings(),
		ConfigChange: w.mask(w.configChange()), Related: []Related{}, Events: w.listEvents(),
	}
	d.Health.Summary = w.mask(d.Health.Summary)
	for _, relative := range slices.Concat(Relatives(g, object.Ref)...) {
		related := Related{Relation: relative.Relation, Subject: cluster.SubjectOf(relative.Ref), Presence: "not collected"}
		if other, presence := g.Lookup(relative.Ref); other != nil {
			related.Presence, related.Health = "present", w.marks.Of(other)
			related.Health.Summary = w.mask(related.Health.Summary)
		} else if presence == graph.Absent {
			related.Presence = "absent"
		}
		d.Related = append(d.Related, related)
	}
	for i, event := range d.Events {
		d.Events[i].First, d.Events[i].Last = prose.Dated(event.First), prose.Dated(event.Last)
	}
	if object.Kind == graph.Node {
		d.Load = status.LoadOf(g, cluster.AsNode(object))
	}
	d.Object, _ = manifest.JSON(object, manifest.Options{Secrets: !w.masking})
	return d
}
