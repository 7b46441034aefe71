package status

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"mgtriage/graph"
)

// readPhase reads a field such as status.phase. Its holder is the mapping that it stands in.
func (r *reader) readPhase(holder gjson.Result, value string, path []string) {
	// Some controllers write a sentence, which starts with the phase.
	const maxLength = 60
	sign := Sign{Name: strings.Join(path, "."), Value: value, Path: path}
	if len(value) > maxLength {
		sign.Value, _, _ = strings.Cut(value, " ")
		sign.Message = value
	}
	switch phase := wordsOf(sign.Value); {
	// A part that is simply missing has often been switched off.
	case phase == wordsOf("Missing"):
	case phase.namesFailure(), phase.has(conventions().Words.FailedPhase):
		sign.State = Failing
	case phase.has(wordList{"not ready"}) && len(path) == 2:
		sign.State = NotReady
	}
	if sign.State != Fine && !slices.ContainsFunc(r.signs, func(known Sign) bool { return known.Name == sign.Name }) {
		r.add(withMessage(sign, holder))
	}
}

// withMessage gives a sign the message that stands next to its field.
func withMessage(sign Sign, holder gjson.Result) Sign {
	for _, field := range conventions().MessageFields {
		if message := holder.Get(field).Str; message != "" && sign.Message == "" {
			sign.Message, sign.Path = message, slices.Concat(sign.Path[:len(sign.Path)-1], strings.Split(field, "."))
		}
	}
	return sign
}

// readErrorFields reads the fields that hold only errors. Not every controller clears them, so a status that says that the resource works wins.
func (r *reader) readErrorFields(status gjson.Result) {
	phase := wordsOf(status.Get("phase").Str + " " + status.Get("state").Str)
	if r.ready || phase.has(conventions().Words.Working) && !phase.isNegated() {
		return
	}
	for _, field := range conventions().ErrorFields {
		if message := status.Get(field).Str; message != "" {
			path := strings.Split("status."+field, ".")
			r.add(Sign{State: Failing, Name: "status." + path[1], Message: message, Path: path})
			return
		}
	}
}

// readHealthFields reads the fields that the table names for the kind.
func (r *reader) readHealthFields(status gjson.Result) {
	for _, field := range r.Fields {
		sign := Sign{State: Failing, Name: "status." + field.Path, Value: status.Get(field.Path).String(), Since: status.Get(field.Since).Time().UTC()}
		sign.Path = strings.Split(sign.Name, ".")
		switch {
		case slices.Contains(field.Outage, sign.Value):
			sign.State = Outage
		case slices.Contains(field.Unready, sign.Value):
			sign.State, sign.Since = NotReady, r.lastTransition(status)
		case !slices.Contains(field.Failing, sign.Value):
			continue
		}
		before := len(r.signs)
		status.Get(field.Details).ForEach(func(key, entry gjson.Result) bool {
			r.add(field.detail(sign, key.Str, entry))
			return true
		})
		if len(r.signs) == before {
			r.add(withMessage(sign, holderOf(status, field.Path)))
		}
	}
}

// lastTransition stands in for the time at which a phase began, which a status does not record.
func (r *reader) lastTransition(status gjson.Result) time.Time {
	last := r.object.Created()
	for _, transition := range status.Get("conditions.#.lastTransitionTime").Array() {
		last = graph.Latest(last, transition.Time().UTC())
	}
	return last
}

func holderOf(status gjson.Result, path string) gjson.Result {
	if at := strings.LastIndexByte(path, '.'); at >= 0 {
		return status.Get(path[:at])
	}
	return status
}

// detail is the sign for one entry of the map that explains a health field.
func (f healthField) detail(sign Sign, key string, entry gjson.Result) Sign {
	sign.Reason, sign.Message = key, entry.Get("message").Str
	sign.Path = slices.Concat([]string{"status"}, strings.Split(f.Details, "."), []string{key, "message"})
	switch {
	case slices.Contains(f.Outage, entry.Get("severity").Str):
	case slices.Contains(f.Transient, key):
		sign.State = Progressing
	default:
		sign.State = Failing
	}
	return sign
}
