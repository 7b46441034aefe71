// Package logline reads the time, the host, the level and the durations of a log line.
package logline

import (
	"bytes"
	"strings"
	"time"
)

// placeholderYear stands in where a format has no year. It is a leap year, so every date is valid.
const placeholderYear = 4

// Header is what precedes a line's message.
type Header struct {
	// Time is in UTC, and zero if the line has none. Pass it through Settle before use.
	Time time.Time
	// Host is set for a journal line.
	Host []byte
	// Length is that of the prefix added by the kubelet, the container runtime or the journal.
	Length int
}

// Parse reads a line in the format of the kubelet, the CRI, the journal, klog, logrus or zap.
func Parse(line []byte) Header {
	if len(line) < len("Jan 02 15:04:05") {
		return Header{}
	}
	switch {
	case line[4] == '-' && line[10] == 'T':
		return parseCollected(line)
	case line[3] == ' ' && line[8] == '-' && line[14] == ' ':
		return parseDatedJournal(line)
	case line[3] == ' ' && line[9] == ':':
		return parseJournal(line)
	case line[5] == ' ' && line[8] == ':' && isKlogLevel(line[0]):
		when, _ := time.Parse("2006 0102 15:04:05", "0004 "+string(line[1:14]))
		return Header{Time: when}
	}
	for _, key := range [...]string{`time="`, `"ts":"`, `"time":"`} {
		if _, rest, found := bytes.Cut(line[:min(len(line), 96)], []byte(key)); found {
			stamp, _, _ := bytes.Cut(rest, []byte{'"'})
			return Header{Time: parseRFC3339(stamp)}
		}
	}
	return Header{}
}

// Message returns a line without the prefix that its collector added.
func Message(line string) string {
	// This has room for any timestamp and host name, and saves a copy of the whole line.
	var start [320]byte
	return line[Parse(start[:copy(start[:], line)]).Length:]
}

// WithoutProgram is Message without the name of the program that a journal puts first.
func WithoutProgram(line string) string {
	header := Parse([]byte(line))
	if _, message, named := strings.Cut(line[header.Length:], ": "); named && header.Host != nil {
		return message
	}
	return line[header.Length:]
}

// HasYear reports whether a time from Parse has a year, and so does not need Settle.
func HasYear(t time.Time) bool { return t.Year() != placeholderYear }

// Settle adds the year to a time that has none: the latest year that puts it at most a day after the collection.
// If the collection time is not known, it returns the zero time.
func Settle(t, gathered time.Time) time.Time {
	if HasYear(t) {
		return t
	}
	if gathered.IsZero() {
		return time.Time{}
	}
	latest := gathered.Add(24 * time.Hour)
	if settled := t.AddDate(latest.Year()-placeholderYear, 0, 0); !settled.After(latest) {
		return settled
	}
	return t.AddDate(latest.Year()-1-placeholderYear, 0, 0)
}

func parseCollected(line []byte) Header {
	stamp, rest, _ := bytes.Cut(line, []byte{' '})
	if !bytes.HasSuffix(stamp, []byte{'Z'}) {
		stamp = bytes.TrimRight(stamp, "\r\n")
	}
	when := parseRFC3339(stamp)
	if when.IsZero() {
		return Header{}
	}
	return Header{Time: when, Length: len(line) - len(withoutStream(rest))}
}

// withoutStream removes the stream and the flag that the container runtime writes after the time.
func withoutStream(rest []byte) []byte {
	const criMarker = len("stdout F ")
	if len(rest) >= criMarker && (rest[criMarker-2] == 'F' || rest[criMarker-2] == 'P') && (string(rest[:7]) == "stdout " || string(rest[:7]) == "stderr ") {
		return rest[criMarker:]
	}
	return rest
}

func parseJournal(line []byte) Header {
	const stamp = len(time.Stamp)
	fraction, rest, _ := bytes.Cut(line[stamp:], []byte{' '})
	when, err := time.Parse("2006 "+time.Stamp, "0004 "+string(line[:stamp+len(fraction)]))
	if err != nil {
		return Header{}
	}
	host, rest, _ := bytes.Cut(rest, []byte{' '})
	return Header{Time: when, Host: host, Length: len(line) - len(rest)}
}

// parseDatedJournal reads the "with-unit" and "short-full" formats of journalctl, on a host whose zone is UTC.
func parseDatedJournal(line []byte) Header {
	const layout = "Mon 2006-01-02 15:04:05 UTC "
	when, err := time.Parse(layout, string(line[:min(len(line), len(layout))]))
	if err != nil || when.Year() < 1970 {
		return Header{}
	}
	host, rest, _ := bytes.Cut(line[len(layout):], []byte{' '})
	return Header{Time: when, Host: host, Length: len(line) - len(rest)}
}

func parseRFC3339(stamp []byte) time.Time {
	var when time.Time
	// Insights leaves the zone out.
	if when.UnmarshalText(stamp) != nil && when.UnmarshalText([]byte(string(stamp)+"Z")) != nil || when.Unix() < 0 {
		return time.Time{}
	}
	return when.UTC()
}

func isKlogLevel(c byte) bool { return c == 'I' || c == 'W' || c == 'E' || c == 'F' }
