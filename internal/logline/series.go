package logline

import "time"

const minuteBytes = len("2006-01-02T15:04:")

// Series reads the lines of one log. Most of them are from the same minute as the line before, so it parses each minute once.
// Its zero value is ready to use.
type Series struct {
	minute [minuteBytes]byte
	start  time.Time
}

// Parse is like the function Parse.
func (s *Series) Parse(line []byte) Header {
	elapsed, rest, inUTC := cutSeconds(line)
	if !inUTC {
		return Parse(line)
	}
	if s.start.IsZero() || [minuteBytes]byte(line) != s.minute {
		header := Parse(line)
		if !header.Time.IsZero() {
			s.minute, s.start = [minuteBytes]byte(line), header.Time.Add(-elapsed)
		}
		return header
	}
	return Header{Time: s.start.Add(elapsed), Length: len(line) - len(withoutStream(rest))}
}

// cutSeconds returns the seconds of a line that starts with a time in UTC as the kubelet writes it, and the rest of the line.
func cutSeconds(line []byte) (elapsed time.Duration, rest []byte, ok bool) {
	if len(line) < minuteBytes+len("05Z ") || line[4] != '-' || line[10] != 'T' || line[minuteBytes-1] != ':' {
		return 0, nil, false
	}
	seconds := line[minuteBytes:]
	elapsed, length := leadingSeconds(seconds)
	twoDigits := length == 2 || length > 2 && seconds[2] == '.'
	if !twoDigits || elapsed >= time.Minute || length+2 > len(seconds) || string(seconds[length:length+2]) != "Z " {
		return 0, nil, false
	}
	return elapsed, seconds[length+2:], true
}
