package object

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/typed"
)

// essentials lists blocks that the server rejects when they hold none of some names, whatever else they hold.
var essentials = map[string]struct {
	oneOf     []string
	complaint string
}{
	"liveness_probe":  {probeHandlers, "must specify a handler type"},
	"readiness_probe": {probeHandlers, "must specify a handler type"},
	"startup_probe":   {probeHandlers, "must specify a handler type"},
	"env_from":        {[]string{"config_map_ref", "secret_ref"}, "must specify one of: `configMapRef` or `secretRef`"},
	"client_ip":       {[]string{"timeout_seconds"}, "timeoutSeconds: Invalid value: 0"},
	"volume":          {[]string{"name"}, "name: Required value"},
}

var probeHandlers = []string{"http_get", "tcp_socket", "exec", "grpc"}

func hollowBlockProblem(block *typed.Block) (lint.Problem, bool) {
	essential, listed := essentials[block.Name]
	if block.Name == "client_ip" {
		// With any other affinity the server ignores the block.
		affinity, _ := block.Parent.Parent.Body.Attr("session_affinity").Text()
		listed = affinity == "ClientIP"
	}
	present := func(name string) bool {
		if block.IsBlock(name) {
			return len(block.Body.Blocks(name)) > 0
		}
		return !isBlank(block.Body.Attr(name))
	}
	if !listed || block.Body.Open() || slices.ContainsFunc(essential.oneOf, present) {
		return lint.Problem{}, false
	}
	missing := strings.Join(essential.oneOf, " or ")
	return lint.Problem{
		Trace:    append(block.Body.Attr(essential.oneOf[0]).Trace(), block.Body.Source().Trace()...),
		Message:  fmt.Sprintf("%s has no %s in its %s block, which the server rejects", block.Resource.BlockAddress(), missing, block.Name),
		Predicts: essential.complaint, When: lint.AtApply,
		Help: fmt.Sprintf("Add the missing part, or make the whole %s block dynamic, so that it comes and goes with it.", block.Name),
	}, true
}
