// Package collector sets the pace of the garbage collector, unless GOGC does.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// Kubernetes' packages allocate enough as they start to set off a collection, which takes a fifth of
// the start-up. This package imports little, and so starts before them.
func init() {
	// Those packages also link the heap profiler, whose samples nobody reads.
	runtime.MemProfileRate = 0
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

// ballast counts as live heap, and takes no memory because it is never touched. A new pace takes
// hold a little after each collection, and the ballast keeps the old one nearly right until then.
var ballast []byte

// Pace lets a small heap grow to 120 MB before it is collected, a larger one by two fifths, and the largest to twice
// its size. The parser allocates 86 bytes for each one that it reads, so the usual collection every 4 MB costs a third of a run.
var Pace = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 256<<20)
		paceFor(0)
	}
})

func paceFor(live int) {
	const smallHeap = 120 << 20
	growth := max(smallHeap-live, live*2/5)
	// Only one very large root keeps so much alive. It needs all of that to its end, so collections free little.
	if live > smallHeap {
		growth = live
	}
	debug.SetGCPercent(100 * growth / (len(ballast) + live))
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		paceFor(max(int(sample[0].Value.Uint64())-len(ballast), 0))
	}, struct{}{})
}
