// Package audit filters and groups the requests in audit logs.
package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/cluster/auditlog"
	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/nearest"
	"mgtriage/mask/redact"
	"mgtriage/views/kinds"
)

// defaultLimit is the number of requests or groups in an answer, unless the user asks for another.
const defaultLimit = 1000

// Query asks for requests. Each filter is a list of names or patterns, separated by commas, and an empty one accepts everything.
type Query struct {
	User, Verb, Resource, Name, Namespace, Code, Source, Server string
	Window                                                      graph.Window
	// By lists the fields by which requests are counted. Without it, the requests themselves are returned.
	By []string
	// Limit is the number of the newest requests, or of the largest groups, to return. It is 0 for all.
	Limit int
	// MaskFirst compares names as they are printed, so that a pattern cannot be used to guess a token.
	MaskFirst bool

	// group holds the exact values that the fields of a request must have.
	group map[string]string
}

// RequestsOf returns the query for the requests that one group of this query counts.
func (q Query) RequestsOf(group Group) Query {
	q.group = map[string]string{}
	for i, field := range q.By {
		q.group[field] = group.Values[i]
	}
	q.By = nil
	return q
}

func (q *Query) inGroup(r *auditlog.Request, server string) bool {
	for field, value := range q.group {
		if fieldOf(r, field, server) != value {
			return false
		}
	}
	return true
}

// Fields lists the names that Query.By can have.
func Fields() []string {
	return []string{"user", "verb", "resource", "name", "namespace", "code", "source", "agent", "server", "minute", "hour"}
}

// Validate returns an error that says what would work.
func (q Query) Validate() error {
	for _, field := range q.By {
		if !slices.Contains(Fields(), field) {
			return fmt.Errorf("cannot group by %q: expected one of %s%s", field, strings.Join(Fields(), ", "), nearest.Hint(nearest.Matches(field, Fields())))
		}
	}
	if strings.Trim(q.Code, "0123456789xX*?,") != "" {
		return fmt.Errorf("unknown code %q: expected an HTTP status such as 403, or a class such as 4xx", q.Code)
	}
	if q.Limit < 0 {
		return fmt.Errorf("the limit is %d, but cannot be negative", q.Limit)
	}
	return nil
}

// normalized accepts the names of kinds as "get" does, and classes of codes.
func (q Query) normalized() Query {
	resources := strings.Split(q.Resource, ",")
	for i, resource := range resources {
		name, subresource, hasSubresource := strings.Cut(resource, "/")
		if matching := kinds.Builtin().Matching(name); len(matching) > 0 && !strings.Contains(name, ".") {
			name = matching[0].Plural
		}
		if resources[i] = strings.ToLower(name); hasSubresource {
			resources[i] += "/" + subresource
		}
	}
	q.Resource, q.Verb, q.Code = strings.Join(resources, ","), strings.ToLower(q.Verb), strings.ReplaceAll(strings.ToLower(q.Code), "x", "?")
	return q
}

func (q *Query) accepts(r *auditlog.Request, at time.Time) bool {
	switch {
	case !glob.Match(q.Verb, r.Verb), at.Before(q.Window.From), !q.Window.To.IsZero() && at.After(q.Window.To):
		return false
	case q.User != "" && !q.matchesName(q.User, r.User()) && !q.matchesName(q.User, r.Impersonated()):
		return false
	case q.Code != "" && !glob.Match(q.Code, strconv.Itoa(r.Code())), q.Source != "" && !glob.Match(q.Source, r.Source()):
		return false
	case q.Resource == "" && q.Name == "" && q.Namespace == "":
		return true
	}
	o := r.Object()
	isResource := func(name string) bool {
		return glob.Match(q.Resource, name) || o.Subresource != "" && glob.Match(q.Resource, name+"/"+o.Subresource)
	}
	return glob.Match(q.Namespace, o.Namespace) && (isResource(o.Resource) || isResource(o.QualifiedResource())) && q.matchesName(q.Name, o.Name)
}

func (q *Query) matchesName(patterns, name string) bool {
	if q.MaskFirst && patterns != "" {
		name = redact.Line(name)
	}
	return glob.Match(patterns, name)
}

func fieldOf(r *auditlog.Request, field, server string) string {
	switch field {
	case "user":
		return r.User()
	case "verb":
		return r.Verb
	case "resource":
		return resourceOf(r)
	case "name":
		return r.Object().Name
	case "namespace":
		return r.Object().Namespace
	case "code":
		return strconv.Itoa(r.Code())
	case "source":
		return r.Source()
	case "agent":
		return r.Agent
	case "minute":
		return r.Time().Truncate(time.Minute).Format(time.RFC3339)
	case "hour":
		return r.Time().Truncate(time.Hour).Format(time.RFC3339)
	}
	return server
}

// resourceOf returns the path for a request that is about no resource.
func resourceOf(r *auditlog.Request) string {
	switch o := r.Object(); {
	case o.Resource == "":
		path, _, _ := strings.Cut(r.URI, "?")
		return path
	case o.Subresource != "":
		return o.QualifiedResource() + "/" + o.Subresource
	default:
		return o.QualifiedResource()
	}
}
