package main

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCompactKeepsZerosAndStatusStrings(t *testing.T) {
	got, err := compact([]byte(`{"status":{"replicas":0},"b":[{"at":null,"status":"True"}],"a":9007199254740993,"c":"","d":[]}`))
	want := `{"a":9007199254740993,"b":[{"status":"True"}],"c":""}`
	if err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestFilesShareWhatReleasesAgreeOn(t *testing.T) {
	texts := files(map[string]recording{"2.38.0": {"a.same": "1"}, "3.1.0": {"a.same": "1", "a.new": "2"}})
	want := map[string]string{
		"requests.json":        "{\n\"a.same\": 1\n}\n",
		"requests-2.38.0.json": "",
		"requests-3.1.0.json":  "{\n\"a.new\": 2\n}\n",
	}
	if diff := cmp.Diff(want, texts); diff != "" {
		t.Error(diff)
	}

	dir := t.TempDir()
	if err := errors.Join(replace(dir, texts), compare(dir, texts)); err != nil {
		t.Fatal(err)
	}
	texts["requests-3.1.0.json"] = ""
	if compare(dir, texts) == nil {
		t.Error("a recording that should be gone passed the check")
	}
}
