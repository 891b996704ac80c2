package chart

// This file renders releases. Only a root's own goroutine may evaluate, but a render needs nothing of the root,
// so several run beside it.

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart/render"
)

// startedRender is a render whose result the release has yet to take.
type startedRender struct {
	release *Release
	// result renders the chart, or waits for the goroutine that is doing so.
	result func() *render.Stored
	// whyOpen says why the values may have more keys than are known.
	whyOpen string
}

// Render sets Rendered and Unreliable, if there is a chart and the provider accepts the values.
func (r *Release) Render() {
	if started := r.startRender(); started != nil {
		started.finish()
	}
}

// maxRunning bounds the renders of one root that are under way, and so their memory.
const maxRunning = 3

// renderQueue finishes renders in the order in which they started, so that the limit always falls on the same one.
type renderQueue []*startedRender

func (q *renderQueue) add(r *Release) {
	started := r.startRender()
	if started == nil {
		return
	}
	render.Start(started.result)
	*q = append(*q, started)
	q.finishAllBut(maxRunning - 1)
}

func (q *renderQueue) finishAllBut(left int) {
	for len(*q) > left {
		oldest := (*q)[0]
		*q = (*q)[1:]
		oldest.finish()
	}
}

// startRender returns nil if there is nothing to render, or if the root's earlier charts have done too much together.
func (r *Release) startRender() *startedRender {
	if r.Chart == nil || r.Rendered != nil {
		return nil
	}
	first := r.merged()
	last := first
	if first.forked {
		last = r.mergeValues(lastSide)
	}
	if first.broken || last.broken {
		return nil
	}
	if !r.pass.Root.Spend(len(first.settings)) || renderWork.Of(r.pass).isPastLimit() {
		return nil
	}
	return &startedRender{release: r, result: r.renderer(first, last), whyOpen: cmp.Or(first.whyOpen, last.whyOpen)}
}

// finish gives the release its render, unless that passes a limit.
func (s *startedRender) finish() {
	r := s.release
	r.Rendered = r.withinLimits(s.result)
	if r.Rendered != nil {
		r.Unreliable = r.whyUnreliable(s.whyOpen)
	}
}

// renderer returns a function that renders the chart once, and that any goroutine may call.
func (r *Release) renderer(first, last *givenValues) func() *render.Stored {
	store, request := libraryOf(r.pass).Store, r.request(first, last)
	return sync.OnceValue(func() *render.Stored { return store.Render(r.Chart, request) })
}

func (r *Release) request(first, last *givenValues) render.Request {
	return render.Request{
		Name:       r.nameToRender(),
		Namespace:  r.namespaceToRender(),
		Values:     [2]render.Table{first.values, last.values},
		Cluster:    r.Cluster(),
		Helm:       render.Helm(r.Helm()),
		SkipSchema: r.IsDelegated() && r.delegation.SkipsSchema,
	}
}

// maxRootSteps allows for some hundreds of releases of large charts.
const maxRootSteps = 20_000_000

// rootWork is what the renders of one root have cost. A render that releases share counts once.
type rootWork struct {
	steps   int
	counted map[*render.Stored]bool
}

var renderWork = lint.Shared[*rootWork]{
	Analyse: func(*lint.Pass) *rootWork { return &rootWork{counted: map[*render.Stored]bool{}} },
}

func (w *rootWork) isPastLimit() bool { return w.steps > maxRootSteps }

// withinLimits returns nil if the chart does too much, or if the root's earlier charts have done so together.
func (r *Release) withinLimits(result func() *render.Stored) *render.Stored {
	work := renderWork.Of(r.pass)
	if work.isPastLimit() {
		return nil
	}
	rendered := result()
	if !work.counted[rendered] {
		work.counted[rendered] = true
		work.steps += rendered.Steps
	}
	if work.isPastLimit() {
		r.complain(r.ChartArgument, fmt.Sprintf("further charts were not rendered: "+
			"this exceeds the limit of %d steps for the charts of one root", maxRootSteps))
	}
	if rendered.Limit != "" {
		r.complain(r.ChartArgument, "the chart was not rendered: "+rendered.Limit.Error())
		return nil
	}
	return rendered
}
