package graph

import (
	"cmp"
	"math"
	"slices"
	"time"

	"mgtriage/internal/order"
	"mgtriage/internal/parallel"
)

// mergeCopies returns one object for each reference in a list that is sorted by reference. It reuses the list.
func mergeCopies(objects []*Object) []*Object {
	var repeated [][]*Object
	for rest := objects; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].Ref == rest[0].Ref {
			count++
		}
		if count > 1 {
			repeated = append(repeated, rest[:count])
		}
		rest = rest[count:]
	}
	merged := parallel.Map(repeated, func(copies []*Object) *Object {
		slices.SortStableFunc(copies, func(a, b *Object) int { return compareCopies(b, a) })
		return merge(copies)
	})
	for i, copies := range repeated {
		copies[0] = merged[i]
	}
	return slices.CompactFunc(objects, func(a, b *Object) bool { return a.Ref == b.Ref })
}

// merge takes each field from the first copy that shows it.
func merge(copies []*Object) *Object {
	newest := copies[0]
	if newest.partial == nil || len(copies) == 1 {
		return newest
	}
	older := merge(copies[1:])
	merged := &Object{Ref: newest.Ref, APIVersion: older.APIVersion}
	merged.Span = newest.Span
	merged.overlay(&older.Record, newest.partial.fields)
	return merged
}

// compareCopies orders two copies of an object from older to newer. Of two that are equally new, the fuller one is greater.
func compareCopies(a, b *Object) int {
	byClock := a.Clock().Now.Compare(b.Clock().Now)
	if a.ResourceVersion > 0 && b.ResourceVersion > 0 {
		return cmp.Or(cmp.Compare(a.ResourceVersion, b.ResourceVersion), byClock)
	}
	byTransition := 0
	if first, second := a.lastTransition(), b.lastTransition(); !first.IsZero() && !second.IsZero() {
		byTransition = first.Compare(second)
	}
	if a.Clock().Presumed || b.Clock().Presumed {
		byClock = cmp.Or(byTransition, byClock)
	}
	return cmp.Or(
		// A manifest has no status, and says nothing about the state of the cluster.
		order.FalseFirst(a.partial != nil || a.Has("status"), b.partial != nil || b.Has("status")),
		byClock,
		byTransition,
		// An inferred time is only a lower bound.
		order.FalseFirst(a.Clock().Inferred, b.Clock().Inferred),
		cmp.Compare(a.shownFields(), b.shownFields()),
		cmp.Compare(a.ResourceVersion, b.ResourceVersion),
	)
}

func (o *Object) lastTransition() time.Time {
	var last time.Time
	for _, condition := range o.Conditions() {
		last = Latest(last, condition.Since())
	}
	return last
}

func (o *Object) shownFields() int {
	if o.partial == nil {
		return math.MaxInt
	}
	return len(o.partial.fields)
}
