package object

import (
	"fmt"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/rules/internal/apiserver"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
)

// droppedFields finds the fields of a rendered object that its kind does not have. Helm sends them without a word.
func droppedFields(obj *object.Object) []lint.Problem {
	if obj.Route != object.ByChart || !obj.HasReportedStrays() {
		return nil
	}
	strays := object.FaultsBy(obj, "strays", func() []*object.Node { return straysOf(obj) })
	if len(strays) == 0 {
		return nil
	}
	rejections := apiserver.RejectedWithout(obj)
	var problems []lint.Problem
	for _, stray := range strays {
		problem := droppedFieldProblem(obj, stray)
		if rejection, isRejected := rejections[stray]; isRejected {
			rejection.Worsen(&problem)
		}
		stray.Locate(&problem)
		problems = append(problems, problem)
	}
	return problems
}

func straysOf(obj *object.Object) (strays []*object.Node) {
	obj.Walk(func(node *object.Node) bool {
		// Dropping nothing loses nothing.
		if node.Stray && !node.IsEmpty() && len(strays) < maxPerObject {
			strays = append(strays, node)
		}
		return node.Shape != "" && !node.Stray // Below a node with no shape, any field may be right.
	})
	return strays
}

func droppedFieldProblem(obj *object.Object, node *object.Node) lint.Problem {
	lacker := node.WhatLacksIt("its kind")
	problem := lint.Problem{
		Subject:  subjectOf(node, "dropped"),
		Severity: report.Warning, // The apply succeeds.
		Message:  fmt.Sprintf("%s sets %s, which %s does not have", obj.Label(), node.Name(), lacker),
		Predicts: fieldIsDropped,
		When:     report.Silently,
	}
	adviseOnUnknownField(&problem, obj, node, node.NearestField())
	return problem
}
