package search

import (
	"strings"
	"unicode"

	"mgtriage/graph"
	"mgtriage/internal/logline"
	"mgtriage/views/logtext"
)

// maskHits masks the hits of one block. Masking is much slower than searching, so a hit is masked with its neighbors only if it needs them.
func (s searcher) maskHits(own logtext.Passage, file *graph.File, block int, hits []Hit) error {
	// A text file can be one document, which must not be cut.
	if len(hits) > 0 && hits[0].Log.Kind == graph.TextFile {
		passage, err := own.Widen(file, block, logtext.MaskMargin)
		s.maskedWithin(passage, hits)
		return err
	}
	var needContext []int
	for i := range hits {
		if !standsAlone(hits[i].Text) {
			needContext = append(needContext, i)
		}
	}
	var passage logtext.Passage
	if len(needContext) > 0 {
		var err error
		first, last := hits[needContext[0]].Line, hits[needContext[len(needContext)-1]].Line
		if passage, err = own.WidenAround(file, block, first, last, logtext.MaskMargin); err != nil {
			return err
		}
	}
	clean := map[string]bool{}
	for i := 0; i < len(hits); {
		if len(needContext) == 0 || i < needContext[0] {
			hits[i].Text = s.maskAlone(hits[i].Text, clean)
			i++
			continue
		}
		// Hits whose neighbors overlap are masked together.
		last := i
		for len(needContext) > 0 && hits[needContext[0]].Line-hits[last].Line <= 2*logtext.MaskMargin {
			last, needContext = needContext[0], needContext[1:]
		}
		s.maskedWithin(passage.Lines(hits[i].Line-logtext.MaskMargin, hits[last].Line+logtext.MaskMargin), hits[i:last+1])
		i = last + 1
	}
	return nil
}

// maskAlone masks a line, unless it differs only in its time from one that masking left as it was. Most lines of a log do.
func (s searcher) maskAlone(line string, clean map[string]bool) string {
	message := withoutTime(line)
	if clean[message] {
		return line
	}
	masked := s.Mask(line)
	if masked == line {
		clean[message] = true
	}
	return masked
}

// withoutTime removes the timestamps of the kubelet and of klog, which can hold neither a credential nor a control character.
func withoutTime(line string) string {
	// In these shapes, 0 stands for any digit, and I for any level.
	for _, shape := range [...]string{"0000-00-00T00:00:00.000000000Z ", "I0000 00:00:00.000000 "} {
		if len(line) > len(shape) && hasShape(line, shape) {
			line = line[len(shape):]
		}
	}
	return line
}

func hasShape(line, shape string) bool {
	for i := range len(shape) {
		if c := line[i]; c != shape[i] && (shape[i] != '0' || c-'0' > 9) && (shape[i] != 'I' || c != 'W' && c != 'E') {
			return false
		}
	}
	return true
}

// standsAlone reports whether a log line is a complete message, and not part of a private key or of a logged object.
func standsAlone(line string) bool {
	message := logline.Message(line)
	if message == "" || strings.HasPrefix(message, `{"`) || startsLikeSentence(message) {
		return true
	}
	// The header of klog is aligned with spaces, but is no row of a table.
	header, rest, _ := strings.Cut(message, "] ")
	return strings.Contains(header[:min(len(header), 128)], ".go:") && startsLikeSentence(strings.TrimPrefix(rest, `"`))
}

func startsLikeSentence(message string) bool {
	start := message[:min(len(message), 80)]
	// A row of a table, which is aligned with spaces, needs its heading.
	return strings.Count(start, " ") >= 2 && !strings.Contains(start, "  ") && unicode.In(rune(message[0]), unicode.Letter, unicode.Digit)
}

// maskedWithin masks the lines of the hits together with their neighbors in the passage.
func (s searcher) maskedWithin(passage logtext.Passage, hits []Hit) []Hit {
	if len(hits) == 0 {
		return nil
	}
	masked := strings.Split(s.Mask(string(passage.Text)), "\n")
	for i, hit := range hits {
		hits[i].Text = strings.TrimSuffix(masked[hit.Line-passage.FirstLine], "\r")
	}
	return hits
}
