package installer

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/cluster/installlog"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// reason is the kind of error that the installer gave for a machine type.
type reason int

const (
	other reason = iota
	// notListed means that the installer searched a list that omits custom types.
	notListed
	// lookupFailed is the same fault in later builds. The error names no field and no type.
	lookupFailed
	// familyUnknown means that GCP has the type, but the installer does not know its family.
	familyUnknown
	notFound
	// unsuitable means that the type is too small, breaks GCP's rules, or has another architecture.
	unsuitable
	notInZones
	apiFailure
)

// typeError is one error about a machine type in the installer's last run.
type typeError struct {
	// name is empty if neither the error nor an install-config shows it.
	field, name string
	reason      reason
	detail      string
	evidence    graph.Evidence
	time        time.Time
}

// fieldError matches the start of any validation error. A list of errors cannot be split on commas, because the messages contain commas too.
var fieldError = lazy.Regexp(`(?:([A-Za-z][\w.]*(?:\[\d+\][\w.]*)*): )?(Invalid value|Not found|Internal error|Unsupported value|Required value|Forbidden): `)

type typeErrorsKey struct{}

func gcpTypeErrors(g *graph.Graph) []typeError {
	return graph.Memo(g, typeErrorsKey{}, func() []typeError {
		var typeErrors []typeError
		for _, document := range g.Documents(graph.InstallLog) {
			typeErrors = append(typeErrors, typeErrorsIn(g, document)...)
		}
		for i, e := range typeErrors {
			if s, set := settingFor(gcpSettings(g), e.field); set && e.name == "" && e.field != "" {
				typeErrors[i].name = s.name
			}
		}
		return typeErrors
	})
}

// typeErrorsIn reads the errors as one text, since pasting may have wrapped them.
func typeErrorsIn(g *graph.Graph, document *graph.Document) []typeError {
	lines := list.Filter(installlog.LastRun(g, document), installlog.Line.Failed)
	var joined strings.Builder
	ends := make([]int, len(lines))
	for i, line := range lines {
		joined.WriteString(line.Message + " ")
		ends[i] = joined.Len()
	}
	text := joined.String()
	var typeErrors []typeError
	starts := fieldError().FindAllStringSubmatchIndex(text, -1)
	for i, start := range starts {
		end, field := len(text), ""
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		if start[2] >= 0 {
			field = text[start[2]:start[3]]
		}
		if e, about := parseTypeError(field, text[start[4]:start[5]], text[start[1]:end]); about {
			at, _ := slices.BinarySearch(ends, start[0]+1)
			e.time = lines[at].Time
			e.evidence = graph.Evidence{File: document.File.Path, Line: lines[at].Number, Excerpt: lines[at].Message, Note: "The installer's error"}
			typeErrors = append(typeErrors, e)
		}
	}
	return typeErrors
}

// parseTypeError returns false for an error that is not about a GCP machine type.
func parseTypeError(field, kind, rest string) (typeError, bool) {
	if strings.HasPrefix(rest, "failed to fetch instance type") {
		return typeError{reason: lookupFailed}, true
	}
	if field != defaultField && !strings.HasSuffix(field, ".platform.gcp.type") {
		return typeError{}, false
	}
	e, value := typeError{field: field}, ""
	if quoted, err := strconv.QuotedPrefix(rest); err == nil {
		value, _ = strconv.Unquote(quoted)
		rest = strings.TrimPrefix(rest[len(quoted):], ": ")
	}
	switch kind {
	case "Not found":
		e.reason, e.detail = familyUnknown, value
		return e, true
	case "Invalid value":
		e.name = value
	case "Internal error":
		_, resource, _ := strings.Cut(rest, "/machineTypes/")
		e.name, _, _ = strings.Cut(resource, "'")
	}
	e.detail = strings.TrimRight(rest, " ,")
	if strings.Count(e.detail, "]") > strings.Count(e.detail, "[") {
		e.detail = e.detail[:strings.LastIndexByte(e.detail, ']')]
	}
	e.reason = reasonIn(e.detail, e.name)
	return e, true
}

func reasonIn(detail, name string) reason {
	starts := func(prefix string) bool { return strings.HasPrefix(detail, prefix) }
	switch {
	case starts("instance type " + name + " not found"):
		return notListed
	case starts("googleapi: Error 404"):
		return notFound
	case starts("googleapi: Error 400"), starts("instance type does not meet"), starts("instance type architecture"):
		return unsuitable
	case starts("instance type not available in zones"):
		return notInZones
	case starts("googleapi: "):
		return apiFailure
	}
	return other
}

// role returns the role of the field's pool. For the default type, the minimum that the error quotes shows the role.
func (e typeError) role() role {
	if e.field == controlPlaneField || strings.Contains(e.detail, "of 4 vCPUs") || strings.Contains(e.detail, "of 15360 MB") {
		return controlPlane()
	}
	return compute()
}

// unknownToGCP reports whether the installer looked for the type and found none.
func (e typeError) unknownToGCP() bool { return e.reason == notListed || e.reason == notFound }

// proof returns the error's line in the log, and the field of the install-config if it still has that type.
func (e typeError) proof(g *graph.Graph) []graph.Evidence {
	if s, set := settingFor(gcpSettings(g), e.field); set && s.name == e.name {
		return []graph.Evidence{e.evidence, s.evidence}
	}
	return []graph.Evidence{e.evidence}
}
