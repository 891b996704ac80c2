package main

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPlacement(t *testing.T) {
	const source = "package v1\n" +
		"type Spec struct { HostIPC bool `json:\"hostIPC,omitempty\"`; Policies []Policy `json:\"policies\"` }\n" +
		"type Policy struct { Value *int32 `json:\"value,omitempty\"`; Type string `json:\"type\"` }"
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	types := goTypes{}
	types.addFile("k8s.io/api/core/v1", file)
	optional := []string{"optional"}
	spec := &member{children: map[string]*member{
		"host_ipc": {kind: "bool", flags: optional},
		"wait":     {kind: "bool", flags: optional},
		"stray":    {kind: "string", flags: optional},
		"policy": {kind: "block", flags: optional, children: map[string]*member{
			"value": {kind: "string", flags: optional},
			"type":  {kind: "string", flags: optional},
		}},
	}}
	curated := exceptions{
		{resource: "*", owner: "Spec", argument: "wait", column: "target", value: neverSent},
		{resource: "*", owner: "Policy", argument: "gone", column: "zero", value: "sent"},
	}
	p := placer{"r", types, map[string]string{"r.host_ipc": "false"}, curated, map[string]placement{}}

	err = p.placeChildren("", spec, "core.v1.Spec")
	if err == nil || err.Error() != "r.stray matches no field of core.v1.Spec" {
		t.Errorf("got %v, want only stray to fail", err)
	}
	want := map[string]placement{
		"host_ipc":     {target: "hostIPC", conversion: "bool", defaultValue: "false", zero: "omitted"},
		"wait":         {target: neverSent},
		"policy":       {target: "policies", conversion: "[]object", zero: "omitted"},
		"policy.value": {target: "value", conversion: "numeral", zero: "omitted"},
		"policy.type":  {target: "type", conversion: "string", zero: "always"},
	}
	if diff := cmp.Diff(want, p.placed, cmp.AllowUnexported(placement{})); diff != "" {
		t.Error(diff)
	}
	if err := curated.allUsed(); err == nil || !strings.HasSuffix(err.Error(), "nothing matches gone of Policy") {
		t.Errorf("got %v, want the unused exception to fail", err)
	}
}
