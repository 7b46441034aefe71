// Package manifest writes objects as `oc get -o json` and `-o yaml` do.
package manifest

import (
	"encoding/json"
	"fmt"
	"slices"

	"mgtriage/graph"
	"mgtriage/internal/jsonout"
	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
	"mgtriage/mask/redact"
)

// Options say whether credentials and managedFields are kept.
type Options struct{ Secrets, ManagedFields bool }

// JSON returns an object on one line, and adds the apiVersion and kind if only its List stated them.
// It leaves out the times that were counted from the ages in a text without dates.
func JSON(object *graph.Object, options Options) ([]byte, error) {
	data, err := encodeObject(object, options)
	if prose.IsRelative(object.Clock().Now) {
		data = relativeTime().ReplaceAll(data, []byte("null"))
	}
	return data, err
}

var relativeTime = lazy.Regexp(`"1(8\d\d|900)-\d\d-\d\dT\d\d:\d\d:\d\dZ"`)

func encodeObject(object *graph.Object, options Options) ([]byte, error) {
	data, err := object.JSON()
	var fields, metadata map[string]json.RawMessage
	if err == nil {
		err = json.Unmarshal(data, &fields)
	}
	if err == nil && fields["metadata"] != nil {
		err = json.Unmarshal(fields["metadata"], &metadata)
	}
	if err != nil || fields == nil {
		return nil, unreadable(object, err)
	}
	if metadata != nil && !options.ManagedFields {
		delete(metadata, "managedFields")
		fields["metadata"] = encode(metadata)
	}
	fields["apiVersion"], fields["kind"] = encode(object.APIVersion), encode(object.Kind.Name())
	if options.Secrets {
		return encode(fields), nil
	}
	return redact.JSON(encode(fields)), nil
}

// Masked returns a copy of an object in which no field holds a credential.
// If the caller names the top-level fields that it will read, the copy may lack the others.
func Masked(object *graph.Object, needed ...string) (*graph.Object, error) {
	data, err := maskedJSON(object, needed)
	masked := &graph.Object{Ref: object.Ref, APIVersion: object.APIVersion}
	masked.Span = object.Span
	masked.Resolved = data
	return masked, err
}

func maskedJSON(object *graph.Object, needed []string) ([]byte, error) {
	// Other fields, such as the data of a Secret, are masked according to the fields beside them.
	needsNeighbors := func(name string) bool { return name != "metadata" && name != "spec" && name != "status" }
	if len(needed) == 0 || slices.ContainsFunc(needed, needsNeighbors) {
		return encodeObject(object, Options{ManagedFields: true})
	}
	fields := map[string]json.RawMessage{}
	for _, name := range needed {
		data, err := object.JSON(name)
		if err != nil {
			return nil, unreadable(object, err)
		}
		fields[name] = data
	}
	return redact.JSON(encode(fields)), nil
}

func unreadable(object *graph.Object, err error) error {
	return fmt.Errorf("cannot read %s at %s:%d: %w", object, object.File.Path, object.Line, err)
}

// encode takes only strings and what was decoded from JSON, and so cannot fail.
func encode[T string | map[string]json.RawMessage](value T) []byte {
	text, _ := jsonout.Line(value)
	return text
}
