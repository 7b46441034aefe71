// Package crd repeats offline the tests that OLM makes before it replaces a CustomResourceDefinition.
package crd

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
)

// Definition is a CustomResourceDefinition.
type Definition = apiextensionsv1.CustomResourceDefinition

// Update is the replacement of one definition by another. Either is nil if the bundle lacks it.
type Update struct{ Old, New *Definition }

// DroppedVersions returns the stored versions that the new definition no longer lists, served or not.
func (u Update) DroppedVersions() []string {
	if u.Old == nil || u.New == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(u.Old.Status.StoredVersions), func(name string) bool { return version(u.New, name) != nil })
}

// TestedVersions returns the new definition's versions against which OLM validates existing resources.
func (u Update) TestedVersions() []string {
	if u.New == nil {
		return nil
	}
	var names []string
	for _, next := range u.New.Spec.Versions {
		if previous := version(u.Old, next.Name); next.Served && (u.Old == nil || previous != nil && previous.Served) {
			names = append(names, next.Name)
		}
	}
	// Up to OpenShift 4.14, a schema that all new versions share is applied to the old versions too.
	if versions := u.New.Spec.Versions; len(names) == 0 && len(versions) > 0 &&
		!slices.ContainsFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
			return !equality.Semantic.DeepEqual(v.Schema, versions[0].Schema)
		}) {
		return []string{versions[0].Name}
	}
	return names
}

// convertsByWebhook reports whether a resource may look different in each of its versions.
func (u Update) convertsByWebhook() bool {
	return u.Old != nil && u.Old.Spec.Conversion != nil && u.Old.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
}

func version(definition *Definition, name string) *apiextensionsv1.CustomResourceDefinitionVersion {
	if definition == nil {
		return nil
	}
	for i := range definition.Spec.Versions {
		if definition.Spec.Versions[i].Name == name {
			return &definition.Spec.Versions[i]
		}
	}
	return nil
}

// schemaOf returns the schema of the named version, or else of the one in which resources are stored.
func schemaOf(definition *Definition, name string) *apiextensionsv1.JSONSchemaProps {
	if definition == nil {
		return nil
	}
	chosen := version(definition, name)
	for i := 0; chosen == nil && i < len(definition.Spec.Versions); i++ {
		if definition.Spec.Versions[i].Storage {
			chosen = &definition.Spec.Versions[i]
		}
	}
	if chosen == nil || chosen.Schema == nil {
		return nil
	}
	return chosen.Schema.OpenAPIV3Schema
}
