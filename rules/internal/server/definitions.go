package server

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func validateDefinition(crd *extensionsv1.CustomResourceDefinition) field.ErrorList {
	spec, at := crd.Spec, field.NewPath("spec")
	errs := apivalidation.ValidateObjectMeta(&crd.ObjectMeta, false, func(name string, prefix bool) []string {
		if name != spec.Names.Plural+"."+spec.Group {
			return []string{`must be spec.names.plural+"."+spec.group`}
		}
		return apivalidation.NameIsDNSSubdomain(name, prefix)
	}, field.NewPath("metadata"))
	errs = slices.Concat(errs,
		complaints(at.Child("group"), spec.Group, validation.IsDNS1123Subdomain),
		required(at.Child("scope"), string(spec.Scope)),
		validateNames(at.Child("names"), spec.Names),
		validateVersions(at.Child("versions"), spec.Versions))
	if spec.Scope != "" {
		errs = append(errs, oneOf(at.Child("scope"), &spec.Scope, "Cluster", "Namespaced")...)
	}
	if spec.Group != "" && !strings.Contains(spec.Group, ".") {
		errs = append(errs, field.Invalid(at.Child("group"), spec.Group, "should be a domain with at least one dot"))
	}
	return errs
}

func validateNames(at *field.Path, names extensionsv1.CustomResourceDefinitionNames) field.ErrorList {
	anyCase := func(kind string) []string { return validation.IsDNS1035Label(strings.ToLower(kind)) }
	errs := slices.Concat(
		complaints(at.Child("plural"), names.Plural, validation.IsDNS1035Label),
		complaints(at.Child("kind"), names.Kind, anyCase))
	// These two default from the kind.
	if len(errs) == 0 {
		errs = slices.Concat(complaints(at.Child("singular"), names.Singular, validation.IsDNS1035Label), complaints(at.Child("listKind"), names.ListKind, anyCase))
	}
	if names.Kind != "" && names.Kind == names.ListKind {
		errs = append(errs, field.Invalid(at.Child("listKind"), names.ListKind, "kind and listKind may not be the same"))
	}
	for i, name := range names.ShortNames {
		errs = append(errs, complaints(at.Child("shortNames").Index(i), name, validation.IsDNS1035Label)...)
	}
	for i, name := range names.Categories {
		errs = append(errs, complaints(at.Child("categories").Index(i), name, validation.IsDNS1035Label)...)
	}
	return errs
}

func validateVersions(at *field.Path, versions []extensionsv1.CustomResourceDefinitionVersion) (errs field.ErrorList) {
	stored, names := 0, map[string]bool{}
	for i, version := range versions {
		if version.Storage {
			stored++
		}
		names[version.Name] = true
		errs = append(errs, complaints(at.Index(i).Child("name"), version.Name, validation.IsDNS1035Label)...)
		for j, column := range version.AdditionalPrinterColumns {
			errs = append(errs, validateColumn(at.Index(i).Child("additionalPrinterColumns").Index(j), column)...)
		}
		schemaAt := at.Index(i).Child("schema", "openAPIV3Schema")
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			errs = append(errs, field.Required(schemaAt, ""))
		} else if schema, err := Structural(version.Schema.OpenAPIV3Schema); err == nil {
			errs = slices.Concat(errs, structural.ValidateStructural(schemaAt, schema), validateTypes(schemaAt, schema))
		}
	}
	if len(names) < len(versions) {
		errs = append(errs, field.Invalid(at, field.OmitValueType{}, "must contain unique version names"))
	}
	if stored != 1 {
		errs = append(errs, field.Invalid(at, field.OmitValueType{}, "must have exactly one version marked as storage version"))
	}
	return errs
}

func validateColumn(at *field.Path, column extensionsv1.CustomResourceColumnDefinition) field.ErrorList {
	errs := append(required(at.Child("name"), column.Name), oneOf(at.Child("type"), &column.Type, "boolean", "date", "integer", "number", "string")...)
	if !strings.HasPrefix(column.JSONPath, ".") {
		errs = append(errs, field.Invalid(at.Child("jsonPath"), column.JSONPath, "must be a simple json path starting with ."))
	}
	return errs
}

func validateTypes(at *field.Path, schema *structural.Structural) (errs field.ErrorList) {
	if schema.Type != "" {
		errs = oneOf(at.Child("type"), &schema.Type, "array", "boolean", "integer", "number", "object", "string")
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		property := schema.Properties[name]
		errs = append(errs, validateTypes(at.Child("properties").Key(name), &property)...)
	}
	if schema.Items != nil {
		errs = append(errs, validateTypes(at.Child("items"), schema.Items)...)
	}
	return errs
}

// Structural returns a CRD's schema in the form that the server works with.
func Structural(schema *extensionsv1.JSONSchemaProps) (*structural.Structural, error) {
	var internal apiextensions.JSONSchemaProps
	if err := extensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(schema, &internal, nil); err != nil {
		return nil, err
	}
	return structural.NewStructural(&internal)
}
