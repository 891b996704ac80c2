package object

import (
	"fmt"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/typed"
	"github.com/tfk8slint/tfk8slint/rules/internal/words"
)

var volumeMountUndefined = lint.Rule{
	ID:       "volume-mount-undefined",
	Severity: lint.Error,
	Summary:  "a container mounts a volume that its pod does not have",
	Signatures: []lint.Signature{{
		Pattern: `volume(?:Mounts|Devices)\[\d+\]\.name: Not found`,
		Meaning: "A container mounts a name that no volume or claim template of its pod has.",
	}},
	Check: func(pass *lint.Pass) {
		for _, mount := range typed.All(pass) {
			if mount.Name != "volume_mount" && mount.Name != "volume_device" {
				continue
			}
			container := mount.Parent
			if !container.Parent.IsPodSpec() {
				continue
			}
			volumes, secret, complete := volumeNames(container.Parent)
			for name := range mount.Body.Attr("name").Alternatives() {
				// block-empty speaks for a blank name.
				if text, _ := name.Text(); complete && text != "" && !slices.Contains(volumes, text) {
					pass.Report(undefinedMountProblem(mount, name, volumes, secret))
				}
			}
		}
	},
}

// volumeNames returns every name that a pod's volumes may have. It is not complete when one could be anything.
func volumeNames(pod *typed.Block) (names []string, secret, complete bool) {
	bodies := slices.Clone(pod.Body.Blocks("volume"))
	if workload := pod.Parent.Parent; workload != nil {
		for _, claim := range workload.Body.Blocks("volume_claim_template") {
			bodies = append(bodies, claim.Block("metadata"))
		}
	}
	for _, body := range bodies {
		for name := range body.Attr("name").Alternatives() {
			text, known := name.Text()
			if !known && name.Kind() != lint.Null {
				return nil, false, false
			}
			names, secret = append(names, text), secret || name.Secret()
		}
	}
	return names, secret, !pod.Body.Open()
}

func undefinedMountProblem(mount *typed.Block, name lint.Value, volumes []string, secret bool) lint.Problem {
	text, _ := name.Text()
	quoted := words.Quote(name, text)
	problem := lint.Problem{
		In: mount.Resource, Value: name, Subject: mount.FullPath() + " " + words.SubjectName(name, text), Conditional: mount.Undecided(),
		Message:  fmt.Sprintf("%s has a %s of %s, but its pod has no volume of that name", mount.Resource.BlockAddress(), mount.Name, quoted),
		Predicts: "name: Not found: " + quoted, When: lint.AtApply,
		Help: "Add the volume to the pod spec. If the volume is conditional, put the mount under the same condition.",
	}
	if nearest := words.Nearest(text, volumes, min(len(text)/4, 2)); nearest != "" && !secret {
		problem.Help = fmt.Sprintf("Did you mean %s?", words.Quote(name, nearest))
	}
	return problem
}
