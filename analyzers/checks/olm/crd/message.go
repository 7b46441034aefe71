package crd

import (
	"strings"

	"mgtriage/internal/lazy"
)

// Rejection is what OLM's message says about the first resource that failed validation.
type Rejection struct {
	// Group and Version are empty in the wording used before September 2024.
	Group, Version        string
	Kind, Namespace, Name string
	Errors                []FieldError
}

// FieldError is one reason for which a resource fails a schema.
type FieldError struct {
	Path   Path
	Detail string
}

// LooksLikeIntegerBug reports whether this is the error that OLM's integer bug gives.
// A fraction in an integer field gives the very same words.
func (e FieldError) LooksLikeIntegerBug() bool {
	return strings.Contains(e.Detail, `must be of type integer: "number"`) || strings.Contains(e.Detail, `must be of type integer,string: "number"`)
}

var (
	rejectedResource = lazy.Regexp(`error validating (?:` +
		`(\S+)/(\S+), Kind=(\S+) "([^"]*)": updated validation is too restrictive|` +
		`custom resource against new schema for (\S+) (\S+)): `)
	fieldErrorStart = lazy.Regexp(`(?:^|, )(\S*): (Required value|Invalid value|Unsupported value|Too long|Too many)`)
)

// ParseRejection reads either wording of the message. It returns false if no resource was rejected.
func ParseRejection(message string) (Rejection, bool) {
	match := rejectedResource().FindStringSubmatch(message)
	if match == nil {
		return Rejection{}, false
	}
	rejection := Rejection{Group: match[1], Version: match[2], Kind: match[3] + match[5], Name: match[4] + match[6]}
	if namespace, name, scoped := strings.Cut(rejection.Name, "/"); scoped {
		rejection.Namespace, rejection.Name = namespace, name
	}
	_, list, _ := strings.Cut(strings.TrimSpace(message), match[0])
	if strings.HasPrefix(list, "[") && !strings.HasPrefix(list, "[]") {
		list = strings.TrimSuffix(list[1:], "]")
	}
	starts := fieldErrorStart().FindAllStringSubmatchIndex(list, -1)
	for i, start := range starts {
		end := len(list)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		rejection.Errors = append(rejection.Errors, FieldError{Path: newPath(list[start[2]:start[3]]), Detail: list[start[4]:end]})
	}
	return rejection, true
}

// Problem is the error in short, without the path that the validator repeats in it.
func (e FieldError) Problem() string {
	if _, demand, found := strings.Cut(e.Detail, " in body "); found {
		return demand
	}
	return e.Detail
}
