// Package status reads the status of a custom resource of any kind, by the conventions
// that controllers follow for conditions and phases. The conventions are data, in conventions.yaml.
package status

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mgtriage/graph"
)

// State is what a status says. A greater one is worse.
type State int

// The states.
const (
	// Fine also stands for a resource that is switched off, or that has no status.
	Fine State = iota
	// Progressing is not ready, while the controller says that it is working on it.
	Progressing
	// NotReady is not ready, with no word about a failure or about progress.
	NotReady
	Failing
	// Outage is a failure that is known to stop the resource's service.
	Outage
)

// Sign is one statement of a status.
type Sign struct {
	State State
	// Name is the condition's type or the field's path, and Value is its value.
	Name, Value     string
	IsCondition     bool
	Reason, Message string
	// Part names the part of the resource that the sign is about, if the status lists its parts.
	Part  string
	Since time.Time
	// Path leads to the message if there is one, and otherwise to the value.
	Path []string
}

// String is the sign in short: "Ready=False (NoBucket)".
func (s Sign) String() string {
	text := s.Name
	if s.Value != "" {
		text += "=" + s.Value
	}
	if s.Reason != "" {
		text += " (" + s.Reason + ")"
	}
	return text
}

// maxDepth bounds how far below the status the conditions and phases of a resource's parts are looked for.
const maxDepth = 2

// reader collects the signs of one object.
type reader struct {
	exception
	object     *graph.Object
	generation int64
	// ready is set if the resource's main condition says that it works.
	ready bool
	signs []Sign
}

// Of returns the signs that a resource is not fine, the worst first.
func Of(object *graph.Object) []Sign {
	if !object.Has("status") {
		return nil
	}
	data, _ := object.JSON("status")
	status := gjson.ParseBytes(data)
	r := reader{exception: exceptionFor(object.Kind), object: object}
	r.ready = r.saysWorking(status)
	if object.Mentions("observedGeneration") {
		r.generation, _ = graph.Field[int64](object, "metadata", "generation")
	}
	r.readHealthFields(status)
	r.readPart(status, []string{"status"})
	r.readErrorFields(status)
	for i := range r.signs {
		r.signs[i].State = r.unlessOutdated(r.signs[i].State, status)
	}
	r.readPartLists(status)
	r.signs = slices.DeleteFunc(r.signs, func(s Sign) bool { return slices.Contains(r.IgnoreMessages, strings.TrimSpace(s.Message)) })
	slices.SortStableFunc(r.signs, compareSigns)
	return r.signs
}

func compareSigns(a, b Sign) int {
	return cmp.Or(cmp.Compare(b.State, a.State), cmp.Compare(b.specificity(), a.specificity()))
}

// specificity ranks a message of its own above one that only refers to other parts of the status, and that above none.
func (s Sign) specificity() int {
	switch {
	case s.Message == "":
		return 0
	case slices.ContainsFunc(conventions().Referrals, func(pattern string) bool { return matches(pattern, s.Message) }):
		return 1
	}
	return 2
}

func (r *reader) saysWorking(status gjson.Result) bool {
	for path, value := range r.Working {
		if status.Get(path).String() != value {
			return false
		}
	}
	return len(r.Working) > 0 || status.Get(`conditions.#(type=="Ready").status`).String() == "True"
}

// unlessOutdated lowers a failure that describes an earlier spec, because the change may have mended it.
func (r *reader) unlessOutdated(state State, holder gjson.Result) State {
	if observed := holder.Get("observedGeneration"); observed.Type == gjson.Number && observed.Int() > 0 && observed.Int() < r.generation {
		return min(state, NotReady)
	}
	return state
}

func (r *reader) add(sign Sign) {
	if sign.State != Fine {
		r.signs = append(r.signs, sign)
	}
}

// readPart reads the status itself, or a mapping within it that describes a part of the resource.
func (r *reader) readPart(part gjson.Result, path []string) {
	known := &conventions().Words
	part.ForEach(func(key, value gjson.Result) bool {
		name, at := wordsOf(key.Str), append(slices.Clip(path), key.Str)
		switch {
		case name.isIgnored() || name.has(known.Wish) || slices.Contains(r.Ignore, key.Str):
		case name.endsIn(wordList{"conditions"}):
			r.readConditions(value, at)
		case value.Type == gjson.String && name.endsIn(known.PhaseField):
			r.readPhase(part, value.Str, at)
		case key.Str == "healthy" && value.Type == gjson.False && len(path) == 1:
			r.add(withMessage(Sign{State: Failing, Name: "status.healthy", Value: "false", Path: at}, part))
		case len(path) > maxDepth || r.ready:
		case value.IsObject():
			r.readPart(value, at)
		case value.IsArray():
			r.readList(value, name, at)
		}
		return true
	})
}

// readList reads the conditions of each item, as the Gateway API has them for each parent. Phases in lists
// are often those of past attempts, so they count only where the list's name says that it holds statuses.
func (r *reader) readList(items gjson.Result, name words, path []string) {
	for i, item := range items.Array() {
		at := append(slices.Clip(path), strconv.Itoa(i))
		if item.IsObject() && name.endsIn(conventions().Words.PartList) {
			r.readPart(item, at)
		} else {
			r.readConditions(item.Get("conditions"), append(at, "conditions"))
		}
	}
}
