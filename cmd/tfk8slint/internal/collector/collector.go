// Package collector sets the pace of the garbage collector, unless GOGC or GOMEMLIMIT does.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint/garbage"
)

const (
	// startUpPercent is the pace, as a value of GOGC, until Pace is called.
	startUpPercent = 400
	// leastLimit is the memory that any run may take. The program's own code takes about 50 MB more.
	leastLimit = 175 << 20
	// usualLimit keeps a run within 300 MB.
	usualLimit = 238 << 20
	// longRun is how much a run must have allocated to get the usual limit, whatever it has in use.
	longRun = 1 << 30
	// largeHeap is the size in use from which no pace does that.
	largeHeap = 150 << 20
)

// Kubernetes' packages allocate enough as they start to set off a collection, which takes a fifth of
// the start-up. This package imports little, and so starts before them.
func init() {
	// Those packages also link the heap profiler, whose samples nobody reads.
	runtime.MemProfileRate = 0
	if !isSetByUser() {
		debug.SetGCPercent(startUpPercent)
	}
}

func isSetByUser() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// Pace collects garbage only as memory nears a limit, which rises with what is in use. The parser allocates
// 86 bytes for each one that it reads, so the usual collection every 4 MB costs a third of a run.
var Pace = sync.OnceFunc(func() {
	if !isSetByUser() {
		setLimit()
		garbage.AfterEachCollection(setLimit)
		garbage.CollectOnlyAtLimit()
	}
})

// setLimit leaves the heap room to grow.
func setLimit() {
	live := metric("/gc/heap/live:bytes")
	// The limit also counts what is not heap: stacks, the runtime's tables, and the gaps between objects.
	overhead := metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/objects:bytes") -
		metric("/memory/classes/heap/free:bytes") - metric("/memory/classes/heap/released:bytes")
	inUse := overhead + live
	// With less room than half of what is live, the collector takes about as long as the work.
	limit := inUse + live/2
	if live <= largeHeap {
		// A smaller heap gets less room, so that the run may stay within the usual limit.
		wanted := min(inUse+live/3, usualLimit)
		least := inUse + live/5
		limit = max(wanted, least)
	}
	if metric("/gc/heap/allocs:bytes") > longRun {
		limit = max(limit, usualLimit)
	}
	debug.SetMemoryLimit(max(leastLimit, limit))
}

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
