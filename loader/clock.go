package loader

import (
	"slices"
	"strings"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/parallel"
	"mgtriage/loader/layout"
)

const (
	// clockSkew is how long after the end of a collection one of its own objects may be dated.
	clockSkew = 5 * time.Minute
	// pauseBetweenRuns is the shortest time without a running client that separates two runs into one directory.
	pauseBetweenRuns = 2 * time.Minute
	halfYear         = 182 * 24 * time.Hour
)

// timestamp is one line of a collector's timestamp file.
type timestamp struct {
	at time.Time
	// launched is when the process that wrote the line started. It is zero if the line does not tell.
	launched time.Time
}

// parseTimestamps reads lines in Go's default time format, or the time in the metadata of support-bundle-kit.
func parseTimestamps(text string) []timestamp {
	var stamps []timestamp
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		at, err := time.Parse("2006-01-02 15:04:05 -0700", strings.Join(fields[:min(len(fields), 3)], " "))
		if len(fields) == 2 && strings.EqualFold(fields[0], "bundleCreatedAt:") {
			at, err = time.Parse(time.RFC3339, strings.Trim(fields[1], `"'`))
		}
		if err != nil {
			continue
		}
		stamp := timestamp{at: at.UTC()}
		// The monotonic clock reading, "m=+3.4", is the age of the process in seconds.
		if uptime, err := time.ParseDuration(strings.TrimPrefix(fields[len(fields)-1], "m=") + "s"); err == nil && len(fields) > 4 {
			stamp.launched = stamp.at.Add(-uptime)
		}
		stamps = append(stamps, stamp)
	}
	return stamps
}

// lastRun drops the timestamps of earlier runs. The client appends to the file when --dest-dir is used again.
func lastRun(stamps []timestamp) []timestamp {
	var launched time.Time
	for i := len(stamps) - 1; i > 0 && !stamps[i].launched.IsZero(); i-- {
		if launched = graph.Earliest(launched, stamps[i].launched); launched.Sub(stamps[i-1].at) > pauseBetweenRuns {
			return stamps[i:]
		}
	}
	return stamps
}

// collection returns the collector and the time of a cluster's main collection.
func (c group) collection() graph.Collection {
	collection := graph.Collection{Collector: c.collector(), Images: c.images()}
	collection.Start, collection.End = c.statedTime()
	if collection.Start.IsZero() {
		// A follow-up must not move the time of the collection that it was added to.
		for _, r := range c {
			if !r.collector.Loose && r.input == c[0].input {
				collection.Start = graph.Latest(collection.Start, r.newestTime())
			}
		}
		if collection.Start.IsZero() || collection.Collector.Loose {
			collection.Start = newestTime(c.files()...)
		}
		collection.End, collection.TimeInferred = collection.Start, true
	}
	return collection
}

func (c group) collector() graph.Collector {
	for _, r := range c {
		// An image's directory looks like an inspect if the archive was cut off before the image's own files.
		if r.collector.Embedded && r.outer.isRunDirectory() && !strings.HasPrefix(r.name(), "inspect.local") {
			return layout.MustGather
		}
		if r.isCollected() {
			return r.collector
		}
	}
	if slices.ContainsFunc(c, func(r *root) bool { return r.isRunDirectory() && !r.holdsData() }) {
		return layout.MustGather
	}
	return layout.LooseFiles
}

// statedTime prefers the cluster's own clock: it takes the time of the first root, and extends it by the other
// roots of the same run. The timestamp in the run's directory is from the user's workstation, so it comes last.
func (c group) statedTime() (start, end time.Time) {
	for _, r := range c {
		switch first, last := r.statedTime(); {
		case !r.isCollected():
		case start.IsZero():
			start, end = first, last
		case first.Before(end.Add(sameRunSlack)):
			end = graph.Latest(end, last)
		}
	}
	for _, r := range c {
		if start.IsZero() {
			start, end = r.statedTime()
		}
	}
	return start, end
}

// setClocks gives each file its collection time. A root that states its time keeps it. Data that was added to a
// collection is presumed to be at least as new as that collection, and is never older than the times that it shows.
func (c group) setClocks(main graph.Collection) {
	mainClock := graph.Clock{Now: main.Start, Inferred: main.TimeInferred}
	for _, r := range c {
		clock, end := mainClock, main.End
		start, statedEnd := r.statedTime()
		if !start.IsZero() && r.isCollected() {
			clock, end = graph.Clock{Now: start}, statedEnd
		}
		if start.IsZero() && !main.Collector.Loose && (r.collector.Loose || r != c[0] && !r.isPartOfOuter()) {
			setFollowUpClock(r.files, main.Start, r.newestTime())
			continue
		}
		for _, f := range r.files {
			// Users also save follow-up files in the directory of the collection itself.
			if !clock.Inferred && f.info.Content == layout.Unknown && (r.isRunDirectory() || !strings.Contains(f.inRoot, "/")) {
				if newest := newestTime(f); newest.After(end.Add(clockSkew)) {
					setFollowUpClock([]*file{f}, clock.Now, newest)
					continue
				}
			}
			f.setClock(clock, end)
		}
	}
}

func setFollowUpClock(files []*file, notBefore, newest time.Time) {
	clock := graph.Clock{Now: graph.Latest(notBefore, newest), Inferred: true}
	// The lines of a journal have no year, and those of a follow-up can be before or after the clock.
	var latestLine time.Time
	if !clock.Now.IsZero() {
		latestLine = clock.Now.Add(halfYear)
	}
	for _, f := range files {
		f.settleLogs(latestLine)
		for _, scan := range f.scans {
			clock.Now = graph.Latest(clock.Now, scan.Log.Last)
		}
	}
	clock.Presumed = clock.Now.Equal(notBefore)
	for _, f := range files {
		f.setClock(clock, latestLine)
	}
}

func (f *file) setClock(clock graph.Clock, end time.Time) {
	f.settleLogs(end)
	f.Clock = clock
	for _, scan := range f.scans {
		scan.Log.File.Clock = clock
	}
}

func (f *file) settleLogs(latest time.Time) {
	for _, scan := range f.scans {
		scan.Settle(latest)
	}
}

// newestTime replaces a missing timestamp. It trusts the times that the platform's own controllers
// write, and reads the other objects only if there are none, because they can hold times in the future.
func newestTime(files ...*file) time.Time {
	var newest time.Time
	objects := objectsIn(files)
	for _, timeOf := range []func(*graph.Object) time.Time{trustedTime, untrustedTime} {
		for _, when := range parallel.Map(objects, timeOf) {
			newest = graph.Latest(newest, when)
		}
		if !newest.IsZero() {
			break
		}
	}
	return newest
}

func trustedTime(object *graph.Object) time.Time {
	switch object.Kind {
	case graph.Event, graph.EventV1:
		return graph.Latest(cluster.Event{Object: object}.Last(), object.Created())
	case graph.Lease:
		return object.Time("spec", "renewTime")
	case graph.Node, graph.ClusterVersion, graph.ClusterOperator:
		return untrustedTime(object)
	case graph.Pod:
		newest := cluster.LastChange(object)
		for _, container := range cluster.AsPod(object).Containers() {
			exit, _ := container.LastExit()
			newest = graph.Latest(newest, exit.FinishedAt.UTC())
		}
		return newest
	}
	return time.Time{}
}

func untrustedTime(object *graph.Object) time.Time {
	if object.Kind == graph.ConfigMap || object.Kind == graph.Secret {
		return time.Time{}
	}
	newest := cluster.LastChange(object)
	for _, condition := range object.Conditions() {
		newest = graph.Latest(newest, condition.LastHeartbeatTime.UTC())
	}
	return newest
}
