package logscan

import (
	"cmp"
	"math"
	"slices"
	"time"

	"mgtriage/graph"
)

const (
	maxBuckets = 2048
	maxSamples = 16
	// sampleBytes is far more than a report shows, so that masking sees a credential whole.
	sampleBytes = 16 << 10
)

// summary counts the matching lines of one pattern. When it outgrows a bound,
// its slots of time double in width and merge, so its size stays fixed.
type summary struct {
	buckets     map[cell]*graph.Bucket
	bucketShift uint
	// samples holds the latest line of each slot.
	samples        map[int64]*sample
	sampleShift    uint
	first, slowest sample
	longest        time.Duration
}

type cell struct {
	slot, bin int32
}

type sample struct {
	number int
	time   time.Time
	text   []byte
}

func newSummary() *summary {
	return &summary{buckets: map[cell]*graph.Bucket{}, samples: map[int64]*sample{}}
}

// add counts lines a minute at a time, so that a flood costs few look-ups and copies.
func (s *summary) add(lines []matchingLine) {
	for len(lines) > 0 {
		minute, length := lines[0].time.Unix()/60, 1
		for length < len(lines) && lines[length].time.Unix()/60 == minute {
			length++
		}
		s.addMinute(minute, lines[:length])
		lines = lines[length:]
	}
}

func (s *summary) addMinute(minute int64, lines []matchingLine) {
	first, latest, slowest := &lines[0], &lines[0], &lines[0]
	s.count(minute, lines)
	for i := range lines {
		line := &lines[i]
		if line.time.Before(first.time) {
			first = line
		}
		if !line.time.Before(latest.time) {
			latest = line
		}
		if line.detail.Duration > slowest.detail.Duration {
			slowest = line
		}
	}
	if s.first.number == 0 || first.time.Before(s.first.time) {
		s.first.set(first.sample)
	}
	if slowest.detail.Duration > s.longest {
		s.longest = slowest.detail.Duration
		s.slowest.set(slowest.sample)
	}
	s.keepSample(minute>>s.sampleShift, latest.sample)
}

// binOf returns the place of a duration on a logarithmic scale with eight bins for each doubling.
func binOf(duration time.Duration) int32 {
	squared := float64(max(duration, 1)) * float64(max(duration, 1))
	const fractionBits, exponentBias = 52, 1023
	return int32(math.Float64bits(squared*squared*squared*squared)>>fractionBits) - exponentBias
}

func (s *summary) count(minute int64, lines []matchingLine) {
	// recent spares a flood most look-ups in the map.
	var recent [32]struct {
		bin    int32
		bucket *graph.Bucket
	}
	for i := range lines {
		line := &lines[i]
		bin := binOf(line.detail.Duration)
		known := &recent[int(bin)%len(recent)]
		if known.bucket == nil || known.bin != bin {
			known.bin, known.bucket = bin, s.bucketAt(cell{int32(minute >> s.bucketShift), bin})
		}
		addTo(known.bucket, line.time, line.time, 1, line.detail.Duration)
	}
	for len(s.buckets) > maxBuckets {
		fine := s.buckets
		s.buckets = map[cell]*graph.Bucket{}
		s.bucketShift++
		for at, bucket := range fine {
			addTo(s.bucketAt(cell{at.slot >> 1, at.bin}), bucket.First, bucket.Last, bucket.Count, bucket.Longest)
		}
	}
}

func (s *summary) bucketAt(at cell) *graph.Bucket {
	bucket := s.buckets[at]
	if bucket == nil {
		bucket = &graph.Bucket{}
		s.buckets[at] = bucket
	}
	return bucket
}

func addTo(bucket *graph.Bucket, first, last time.Time, count int, longest time.Duration) {
	bucket.First = graph.Earliest(bucket.First, first)
	bucket.Last = graph.Latest(bucket.Last, last)
	bucket.Count += count
	bucket.Longest = max(bucket.Longest, longest)
}

func (s *summary) keepSample(slot int64, line sample) {
	kept := s.samples[slot]
	if kept == nil {
		kept = &sample{}
		s.samples[slot] = kept
	}
	if !line.time.Before(kept.time) {
		kept.set(line)
	}
	for len(s.samples) > maxSamples {
		fine := s.samples
		s.samples = map[int64]*sample{}
		s.sampleShift++
		for slot, line := range fine {
			if kept := s.samples[slot>>1]; kept == nil || line.time.After(kept.time) {
				s.samples[slot>>1] = line
			}
		}
	}
}

func (s *sample) set(line sample) {
	*s = sample{line.number, line.time, append(s.text[:0], line.text[:min(len(line.text), sampleBytes)]...)}
}

func (s *summary) settle(match *graph.LogMatch, settle func(time.Time) time.Time) {
	for _, bucket := range s.buckets {
		bucket.First, bucket.Last = settle(bucket.First), settle(bucket.Last)
		match.Buckets = append(match.Buckets, *bucket)
	}
	slices.SortFunc(match.Buckets, func(a, b graph.Bucket) int {
		return cmp.Or(a.First.Compare(b.First), cmp.Compare(a.Longest, b.Longest), cmp.Compare(a.Count, b.Count))
	})
	settled := func(line *sample) graph.LogLine {
		return graph.LogLine{Log: match.Log, Number: line.number, Time: settle(line.time), Text: string(line.text)}
	}
	match.Samples = append(match.Samples, settled(&s.first))
	for _, line := range s.samples {
		if line.number != s.first.number {
			match.Samples = append(match.Samples, settled(line))
		}
	}
	slices.SortFunc(match.Samples, func(a, b graph.LogLine) int { return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Number, b.Number)) })
	if s.longest > 0 {
		match.Slowest = settled(&s.slowest)
	}
}
