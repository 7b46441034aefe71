package signature

import (
	"fmt"
	"maps"
	"net/url"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/blang/semver/v4"

	"mgtriage/finding"
)

// mistake is something wrong at a path in a pack.
type mistake struct {
	message string
	path    []string
}

func require(holds bool, message string, path ...string) []mistake {
	if holds {
		return nil
	}
	return []mistake{{message, path}}
}

func requireNoError(err error, path ...string) []mistake {
	if err == nil {
		return nil
	}
	return []mistake{{err.Error(), path}}
}

// under adds the path of an item of a list to the path of each mistake.
func under(list string, index int, mistakes []mistake) []mistake {
	for i := range mistakes {
		mistakes[i].path = append([]string{list, strconv.Itoa(index)}, mistakes[i].path...)
	}
	return mistakes
}

const severities = `the severity must be "critical", "warning" or "info"`

// check finds the mistakes that are cheap to find, which are all but those in expressions and texts.
func (s *Signature) check() []mistake {
	area, name, _ := strings.Cut(s.ID, "/")
	_, knownRole := roles()[s.Role]
	mistakes := slices.Concat(
		require(isSlug(area) && isSlug(name), `the id must be "area/name", in lower-case letters, digits and hyphens`, "id"),
		require(s.Title != "", "a title is required"),
		require(s.Explanation != "", "an explanation is required"),
		require(s.Remedy != "" || s.Bug != nil, "a remedy is required"),
		require(s.Severity.Rank() > 0, severities, "severity"),
		require(slices.Contains([]finding.Confidence{"", finding.Proven, finding.Suspected}, s.Confidence),
			`the confidence must be "proven" or "suspected"`, "confidence"),
		require(knownRole, `the role must be "fault", "symptom", "risk" or "hint"`, "role"),
		require(len(s.Match) > 0, "match needs at least one source", "match"),
		require(len(s.Examples.Match) > 0 && len(s.Examples.NoMatch) > 0, "examples need both match and noMatch", "examples"))
	mistakes = slices.Concat(mistakes, checkVersions(s.Versions), checkBug(s.Bug))
	for i, action := range s.Actions {
		mistakes = append(mistakes, under("actions", i, action.check())...)
	}
	for i, reference := range s.References {
		valid := isWebAddress(reference.URL) && reference.Title != ""
		mistakes = append(mistakes, under("references", i, require(valid, "a reference needs a title and an http or https url"))...)
	}
	s.eachSource(func(list string, i int, source *source) {
		mistakes = append(mistakes, under(list, i, source.check())...)
	})
	s.eachObjectTemplate(func(list string, i int, t objectTemplate) {
		mistakes = append(mistakes, under(list, i, append(checkKind(t.Kind, "kind"), require(t.Name != "", "a name is required")...))...)
	})
	return mistakes
}

func isWebAddress(address string) bool {
	link, err := url.Parse(address)
	return err == nil && (link.Scheme == "https" || link.Scheme == "http") && link.Host != ""
}

func checkVersions(versions string) []mistake {
	if versions == "" {
		return nil
	}
	_, err := semver.ParseRange(versions)
	return require(err == nil, `versions must be a range such as ">=4.12.0 <4.14.9"`, "versions")
}

func (s *Signature) eachSource(visit func(list string, i int, source *source)) {
	for i := range s.Match {
		visit("match", i, &s.Match[i])
	}
	for i := range s.Corroborate {
		visit("corroborate", i, &s.Corroborate[i])
	}
}

func (s *Signature) eachObjectTemplate(visit func(list string, i int, t objectTemplate)) {
	for at, templates := range [][]objectTemplate{s.Subjects, s.Blames, s.Affects} {
		for i, t := range templates {
			visit([]string{"subjects", "blames", "affects"}[at], i, t)
		}
	}
}

func isSlug(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

func (s *source) check() []mistake {
	selectors := s.selectors()
	if len(selectors) != 1 {
		return require(false, "a source needs exactly one of condition, container, event, alert, log, journal, installLog and object")
	}
	return slices.Concat(selectors[0].check(s),
		require(s.Severity == "" || s.Severity.Rank() > 0, severities, "severity"),
		require(s.While == "" || s.While == whileUnhealthy || s.While == whileAny, `while must be "unhealthy" or "any"`, "while"),
		require(!slices.ContainsFunc(s.Literals, func(l string) bool { return l == "" || strings.Contains(l, "\n") }),
			"a literal must be one line of text", "literals"),
		require(min(s.Count, s.Minutes) >= 0 && max(s.Count, s.Minutes) <= maxCount && s.Rate >= 0 && s.Rate*float64(max(1, s.Minutes)) <= maxCount,
			fmt.Sprintf("count, minutes and rate must be from 0 to %d", maxCount)),
		require(s.For >= 0 && s.Window >= 0, "a duration cannot be negative"))
}

// maxCount bounds a threshold, and so the size of the gather that is made for an example.
const maxCount = 100_000

// checkState is for a source that is a state, and so does not happen a number of times.
func (s *source) checkState() []mistake {
	return require(s.Count == 0 && s.Minutes == 0 && s.Rate == 0 && s.Window == 0 && s.While == "",
		`count, minutes, rate, window and while apply only to events and logs; use "for" instead`)
}

// checkThoroughly compiles the expressions and checks the names in the texts.
func (s *Signature) checkThoroughly() []mistake {
	mistakes, known := s.checkBugThoroughly(), builtInValues()
	s.eachSource(func(list string, i int, source *source) {
		parsed, err := syntax.Parse(source.Regexp, syntax.Perl)
		if mistakes = append(mistakes, under(list, i, requireNoError(err, "regexp"))...); err == nil {
			known = append(known, parsed.CapNames()...)
		}
		if source.Object != nil {
			_, err := source.Object.compile(DefaultCELCost)
			mistakes = append(mistakes, under(list, i, requireNoError(err, "object", "cel"))...)
			known = slices.AppendSeq(known, maps.Keys(source.Object.Values))
		}
		if source.Alert != nil {
			known = slices.AppendSeq(known, maps.Keys(source.Alert.Labels))
		}
	})
	mistakes = append(mistakes, s.checkTemplates(known)...)
	for _, e := range slices.Concat(s.Examples.Match, s.Examples.NoMatch) {
		valid := e.Source >= 0 && e.Source <= len(s.Match) && e.Count >= 0 && e.Count <= maxCount
		mistakes = append(mistakes, require(valid, "the source or the count of an example is out of range", "examples")...)
	}
	return mistakes
}

// checkTemplates checks that every text uses only the known values, and that no command quotes one.
func (s *Signature) checkTemplates(known []string) []mistake {
	var mistakes []mistake
	checkNames := func(names []string, path ...string) {
		for _, name := range names {
			message := fmt.Sprintf("%q is neither a built-in value nor a named group of a regexp", name)
			mistakes = append(mistakes, require(name != "" && slices.Contains(known, name), message, path...)...)
		}
	}
	checkCommands := func(commands []template, path ...string) {
		for i, command := range commands {
			at := append(slices.Clone(path), strconv.Itoa(i))
			checkNames(command.names(), at...)
			mistakes = append(mistakes, require(!command.hasQuotedName(), "a {{name}} in a command is quoted for you, so it must be outside quotes", at...)...)
		}
	}
	checkNames(s.Per, "per")
	checkNames(s.Title.names(), "title")
	checkNames(s.PastTitle.names(), "pastTitle")
	checkNames(s.Explanation.names(), "explanation")
	checkNames(s.Remedy.names(), "remedy")
	checkNames(s.Caution.names(), "caution")
	checkCommands([]template{s.Confirm}, "confirm")
	checkCommands(s.Commands, "commands")
	for i, a := range s.Actions {
		checkNames(append((a.Text+a.Loses+a.Otherwise+a.Pool).names(), strings.Fields(a.When)...), "actions", strconv.Itoa(i))
		checkCommands(a.Commands, "actions", strconv.Itoa(i), "commands")
	}
	s.eachObjectTemplate(func(list string, i int, t objectTemplate) {
		checkNames((t.Namespace + t.Name).names(), list, strconv.Itoa(i))
	})
	return mistakes
}
