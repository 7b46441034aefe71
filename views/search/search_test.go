package search_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mgtriage/graph"
	"mgtriage/mask/redact"
	"mgtriage/views/search"
)

func TestMain(m *testing.M) {
	_, _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}

type text string

func (t text) Bytes() ([]byte, error) { return []byte(t), nil }

// logOf is a cluster with one log, which is cut into blocks of so many lines.
func logOf(lines []string, perBlock int) *graph.Graph {
	file := &graph.File{Path: "current.log"}
	for block := range slices.Chunk(lines, perBlock) {
		file.Blocks = append(file.Blocks, graph.Block{FirstLine: 1 + perBlock*len(file.Blocks), Text: text(strings.Join(block, "\n") + "\n")})
	}
	return graph.New(graph.Contents{Logs: []*graph.Log{{LogSource: graph.LogSource{Kind: graph.ContainerLog, Pod: "web"}, File: file}}})
}

func run(t rapid.TB, g *graph.Graph, pattern search.Pattern, query search.Query) []string {
	matcher, err := search.Compile(pattern)
	if err != nil {
		t.Fatal(err)
	}
	query.Matcher, query.Logs = matcher, true
	var found []string
	if err := search.Run(context.Background(), g, query, func(hit search.Hit) error {
		found = append(found, fmt.Sprint(hit.Line, " ", hit.Nearby, " ", hit.Text))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return found
}

func TestSearchAgreesWithMatchingEachLine(t *testing.T) {
	words := rapid.SampledFrom([]string{"error", "Error", "err", "x509", "refused", "connection refused", "é", "É", " ", "or", "a.b", ""})
	pieces := rapid.OneOf(words, rapid.SampledFrom([]string{"|", ".*", "^", "$", `\s`, `\b`, "(?:err)?", "(?:or)+", "(?i:X509)", "[a-e]", `\n`}))
	rapid.Check(t, func(t *rapid.T) {
		join := func(parts []string) string { return strings.Join(parts, "") }
		lines := rapid.SliceOfN(rapid.Map(rapid.SliceOfN(words, 0, 4), join), 1, 30).Draw(t, "lines")
		typed := join(rapid.SliceOfN(pieces, 1, 4).Draw(t, "pattern"))
		pattern := search.Pattern{Text: typed, Literal: rapid.Bool().Draw(t, "literal"), IgnoreCase: rapid.Bool().Draw(t, "fold")}
		pattern.Words, pattern.Invert = rapid.Bool().Draw(t, "words"), rapid.Bool().Draw(t, "invert")
		query := search.Query{Before: rapid.IntRange(0, 4).Draw(t, "before"), After: rapid.IntRange(0, 4).Draw(t, "after")}
		source := pattern.Text
		if pattern.Literal {
			source = regexp.QuoteMeta(source)
		}
		if pattern.IgnoreCase {
			source = "(?i)" + source
		}
		if pattern.Words {
			source = `(?:^|\W)(?:` + source + `)(?:\W|$)`
		}
		expression := regexp.MustCompile(source)
		matches := func(line string) bool { return expression.MatchString(line) != pattern.Invert }
		var want []string
		for i, line := range lines {
			if slices.ContainsFunc(lines[max(0, i-query.After):min(len(lines), i+query.Before+1)], matches) {
				want = append(want, fmt.Sprint(i+1, " ", !matches(line), " ", line))
			}
		}
		if got := run(t, logOf(lines, rapid.IntRange(1, 8).Draw(t, "block")), pattern, query); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAHitIsMaskedWithTheLinesThatItBelongsTo(t *testing.T) {
	const key = "MIIEvCANARYbadqhkiG9w0BAQEFAASCBKgwggSkAgEAAoIBAQC7aaaaaaaaaaaaaa"
	const klog = "I0304 11:00:00.000000       1 main.go:1] "
	lines := []string{
		"-----BEGIN PRIVATE KEY-----", key, key, "-----END PRIVATE KEY-----",
		"  - name: DB_PASSWORD", "    value: CANARY-1234", "login failed with password=CANARY-5678 today",
		klog + "-----BEGIN PRIVATE KEY-----", klog + key, klog + "-----END PRIVATE KEY-----", klog + "the login has password=CANARY-9012 today",
	}
	for perBlock := 1; perBlock <= len(lines); perBlock++ {
		found := run(t, logOf(lines, perBlock), search.Pattern{Text: "CANARY"}, search.Query{Mask: redact.Text})
		if len(found) != 6 || strings.Contains(strings.Join(found, ""), "CANARY") {
			t.Errorf("with %d lines a block: %q", perBlock, found)
		}
	}
}

func TestACancelledSearchStops(t *testing.T) {
	matcher, _ := search.Compile(search.Pattern{Text: "x"})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	hits := 0
	err := search.Run(ctx, logOf(slices.Repeat([]string{"x"}, 5000), 1), search.Query{Matcher: matcher, Logs: true}, func(search.Hit) error {
		hits++
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || hits != 1 {
		t.Errorf("got %v after %d hits", err, hits)
	}
}

func TestEveryMatchOfALongBlockIsFoundInAnyCase(t *testing.T) {
	var lines []string
	for n := range 3000 {
		lines = append(lines, strings.Repeat("x", n%7)+"Refused", strings.Repeat("y", n%11))
	}
	if found := run(t, logOf(lines, len(lines)), search.Pattern{Text: "refused", IgnoreCase: true}, search.Query{}); len(found) != 3000 {
		t.Errorf("found %d lines", len(found))
	}
}

func TestARepeatedLineIsMaskedEachTime(t *testing.T) {
	var lines, want []string
	for second := range 300 {
		stamp := fmt.Sprintf("2026-03-04T11:00:%02d.000000000Z I0304 11:00:%02d.000000       1 main.go:1] ", second%60, second%60)
		lines = append(lines, stamp+"the login has worked again", stamp+"the login has password=CANARY-9012 today")
		want = append(want, lines[len(lines)-2], stamp+"the login has password=REDACTED today")
	}
	found := run(t, logOf(lines, len(lines)), search.Pattern{Text: "login"}, search.Query{Mask: redact.Text})
	if !slices.EqualFunc(found, want, strings.HasSuffix) {
		t.Errorf("got %q", found)
	}
}
