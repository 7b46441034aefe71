package crd

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Validator tests resources against the new schemas of an update.
type Validator struct {
	update    Update
	versions  []string
	byVersion map[string]validation.SchemaValidator
}

// Failure is a field of a resource that the schema of one version rejects.
type Failure struct {
	FieldError
	Version string
	// Spurious is set if the field is valid, and only OLM's faulty call rejects it.
	Spurious bool
}

// Validator compiles the schemas that OLM would apply.
func (u Update) Validator() (*Validator, error) {
	v := &Validator{update: u, versions: u.TestedVersions(), byVersion: map[string]validation.SchemaValidator{}}
	for _, name := range v.versions {
		var schema apiextensions.JSONSchemaProps
		var err error
		if declared := schemaOf(u.New, name); declared != nil {
			err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(declared, &schema, nil)
		}
		if err == nil {
			v.byVersion[name], _, err = validation.NewSchemaValidator(&schema)
		}
		if err != nil {
			return nil, fmt.Errorf("the schema of version %s is invalid: %w", name, err)
		}
	}
	return v, nil
}

// Validate returns a resource's failures, by path, and the versions in which it could be tested.
// Its integers must have been decoded exactly.
func (v *Validator) Validate(resource *unstructured.Unstructured) (failures []Failure, tested []string) {
	for _, name := range v.versions {
		if v.update.convertsByWebhook() && name != resource.GroupVersionKind().Version {
			continue
		}
		tested = append(tested, name)
		// Given the struct and not its map, the validator turns every number into a float64. That is OLM's bug.
		correct := validation.ValidateCustomResource(field.NewPath(""), resource.Object, v.byVersion[name])
		faulty := validation.ValidateCustomResource(field.NewPath(""), resource, v.byVersion[name])
		failures = slices.Concat(failures, failuresOf(correct, name, false), failuresOf(faulty, name, true))
	}
	// Only the first failure of a field is kept, so real failures are sorted before spurious ones.
	slices.SortStableFunc(failures, func(a, b Failure) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Detail, b.Detail))
	})
	return slices.CompactFunc(failures, func(a, b Failure) bool { return a.Path == b.Path }), tested
}

func rank(failure Failure) int {
	if failure.Spurious {
		return 1
	}
	return 0
}

func failuresOf(errors field.ErrorList, version string, faultyCall bool) []Failure {
	var failures []Failure
	for _, err := range errors {
		path := newPath(err.Field)
		// An error without a path repeats that of a field, unless it is the only kind there is.
		if path == "" && slices.ContainsFunc(errors, func(other *field.Error) bool { return newPath(other.Field) != "" }) {
			continue
		}
		if faultyCall && err.Type != field.ErrorTypeTypeInvalid {
			continue
		}
		failures = append(failures, Failure{FieldError{path, err.ErrorBody()}, version, faultyCall})
	}
	return failures
}
