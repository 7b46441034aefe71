package loader

import (
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
)

// parseTimestamps reads lines of Go's default time format, whose zone name is of
// no use, or the one time in the metadata of support-bundle-kit.
func parseTimestamps(text string) []time.Time {
	var stamps []time.Time
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		stamp, err := time.Parse("2006-01-02 15:04:05 -0700", strings.Join(fields[:min(len(fields), 3)], " "))
		if len(fields) == 2 && strings.EqualFold(fields[0], "bundleCreatedAt:") {
			stamp, err = time.Parse(time.RFC3339, strings.Trim(fields[1], `"'`))
		}
		if err == nil {
			stamps = append(stamps, stamp.UTC())
		}
	}
	return stamps
}

// newestTime stands in for a missing timestamp. It trusts heartbeats, events and the conditions
// that the platform's own controllers write, and only without those any other object.
func newestTime(g *graph.Graph) time.Time {
	var newest time.Time
	see := func(times ...time.Time) {
		newest = slices.MaxFunc(append(times, newest), time.Time.Compare)
	}
	seeConditions := func(kinds ...graph.Kind) {
		for _, kind := range kinds {
			for _, object := range g.List(kind) {
				see(object.Created())
				for _, condition := range object.Conditions() {
					see(condition.Since(), condition.LastHeartbeatTime.UTC())
				}
			}
		}
	}
	for _, event := range g.List(graph.Event) {
		see(event.Time("lastTimestamp"), event.Created())
	}
	for _, lease := range g.List(graph.Lease) {
		see(lease.Time("spec", "renewTime"))
	}
	seeConditions(graph.Node, graph.ClusterVersion, graph.ClusterOperator, graph.Pod)
	if newest.IsZero() {
		seeConditions(slices.DeleteFunc(g.Kinds(), func(kind graph.Kind) bool { return kind == graph.ConfigMap || kind == graph.Secret })...)
	}
	return newest
}
