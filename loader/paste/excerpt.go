package paste

import (
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/logline"
)

// readLog reads the lines up to the next command, or to the end of the block of code.
func (p *parser) readLog(source graph.LogSource) {
	for l := p.peek(); l != nil && (l.text == "" || strings.HasPrefix(l.text, "Defaulted container ")); l = p.peek() {
		if words := strings.Split(l.text, `"`); len(words) > 1 {
			source.Container = words[1]
		}
		p.next++
	}
	start := p.next
	for l := p.peek(); l != nil && !l.fence && !IsPrompt(l.text) && parseHeader(l.text) == nil; l = p.peek() {
		p.readMessage(l)
		p.next++
	}
	if strings.HasPrefix(p.lines[min(start, len(p.lines)-1)].text, "Error from server") {
		return
	}
	p.addExcerpt(p.lines[start:p.next], source, true)
}

// endExcerpt keeps the lines before a position that belong to nothing else.
func (p *parser) endExcerpt(end int) {
	if p.loose < 0 {
		return
	}
	lines := p.lines[p.loose:end]
	p.loose = -1
	var source graph.LogSource
	at := slices.IndexFunc(lines, func(l line) bool { return isLogLine(l.text) })
	if at >= 0 && logline.Parse([]byte(lines[at].text)).Host != nil {
		source = graph.LogSource{Kind: graph.Journal, Unit: graph.AllUnits}
	}
	p.hasError = p.hasError || slices.ContainsFunc(lines, func(l line) bool { return looksLikeError(l.text) })
	const minWords = 6
	p.hasSentence = p.hasSentence || slices.ContainsFunc(lines, func(l line) bool { return strings.Count(l.text, " ")+1 >= minWords })
	p.addExcerpt(lines, source, at >= 0)
}

func (p *parser) addExcerpt(lines []line, source graph.LogSource, isLog bool) {
	for len(lines) > 0 && lines[len(lines)-1].text == "" {
		lines = lines[:len(lines)-1]
	}
	if len(lines) > 0 {
		p.Excerpts = append(p.Excerpts, &Excerpt{Part: p.part(lines), Source: source, IsLog: isLog})
	}
}

// isLogLine reports whether a line has a timestamp in a known format.
func isLogLine(text string) bool { return !logline.Parse([]byte(text)).Time.IsZero() }

// looksLikeError reports whether a line could be an error message, as opposed to a greeting or a heading.
func looksLikeError(text string) bool {
	return strings.Count(text, " ") > 1 && errorWord().MatchString(text[:min(len(text), 1<<10)])
}

var errorWord = lazy.Regexp(`(?i)\S: \S|err|fail|fatal|panic|unable|cannot|can't|could ?n[o']t|\bnot? |denied|refused|invalid|exceed|timed? ?out|` +
	`expired|forbidden|unauthorized|too (many|long|large|old)|missing|back-?off|degraded|corrupt|kill|unhealthy|lost|` +
	`out of|blocked|full\b|=|"level":|\|(WARN|INFO)\|`)
