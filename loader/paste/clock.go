package paste

import (
	"time"

	"mgtriage/graph"
)

// maxPreciseAge is the age up to which the client prints minutes.
const maxPreciseAge = 8 * time.Hour

// Time returns the earliest time at which the text can have been copied, or the zero time if it shows no date.
// The time is precise if the text shows both the age and the creation time of a recent object, or shows no ages at all.
func (p *Paste) Time() (when time.Time, precise bool) { return p.copied, p.precise }

func (p *Paste) inferTime() (when time.Time, precise bool) {
	type name struct {
		kind graph.Kind
		name string
	}
	created, started, hasAges := map[name]time.Time{}, map[string]time.Time{}, false
	var visit func(*field)
	visit = func(f *field) {
		// A deadline or an expiry date can be in the future.
		if hasAges = hasAges || f.shape == age; f.shape == instant && isPast(f.key) {
			when = graph.Latest(when, time.Unix(0, f.when))
		}
		for _, child := range f.children {
			visit(child)
		}
	}
	for _, o := range p.objects {
		// Only descriptions have dates.
		if hasAges = hasAges || !o.described && !o.mentioned; o.described || o.kind.Kind == graph.Lease {
			visit(o.root)
		}
		if f := o.root.get("metadata", "creationTimestamp"); f != nil && f.shape == instant {
			created[name{o.kind.Kind, o.name}] = time.Unix(0, f.when)
		}
		if f := o.root.get("status", "startTime"); f != nil && f.shape == instant {
			started[o.name] = time.Unix(0, f.when)
		}
	}
	if when.IsZero() {
		return when, false
	}
	for _, o := range p.objects {
		since, length := created[name{o.kind.Kind, o.name}], o.root.get("metadata", "creationTimestamp")
		if o.about != nil && o.root.get("source", "component").String() == "kubelet" {
			since, length = started[o.about.name], o.firstSeen()
		}
		if !since.IsZero() && length != nil && length.shape == age {
			when = graph.Latest(when, since.Add(time.Duration(length.when)))
			precise = precise || o.about == nil && time.Duration(length.when) < maxPreciseAge
		}
	}
	return when.UTC(), precise || !hasAges
}

func isPast(key string) bool {
	switch key {
	case "creationTimestamp", "startTime", "startedAt", "finishedAt", "completionTime", "lastTransitionTime", "lastHeartbeatTime", "lastUpdateTime", "renewTime":
		return true
	}
	return false
}

// firstSeen is the age of an event's first occurrence, or nil.
func (o *object) firstSeen() *field {
	for _, key := range []string{"firstTimestamp", "lastTimestamp"} {
		if f := o.root.get(key); f != nil && f.shape == age {
			return f
		}
	}
	return nil
}
