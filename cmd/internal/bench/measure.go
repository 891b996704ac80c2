//go:build linux

package main

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

type tool struct {
	name    string
	command []string
	runs    int
}

// measure returns each tool's median wall time in a folder, and the first tool's peak memory in
// bytes. The tools take turns, so that a busy moment of the machine falls on all of them.
func measure(folder string, tools []tool) (medians []time.Duration, peak int64, err error) {
	samples := make([][]time.Duration, len(tools))
	for round := range tools[0].runs {
		for i, t := range tools {
			if round >= t.runs {
				continue
			}
			elapsed, memory, err := t.runIn(folder)
			if err != nil {
				return nil, 0, fmt.Errorf("%s in %s: %w", t.name, folder, err)
			}
			samples[i] = append(samples[i], elapsed)
			if i == 0 {
				peak = max(peak, memory)
			}
		}
	}
	for _, times := range samples {
		slices.Sort(times)
		medians = append(medians, times[len(times)/2])
	}
	return medians, peak, nil
}

func (t tool) runIn(folder string) (time.Duration, int64, error) {
	command := exec.Command(t.command[0], t.command[1:]...)
	command.Dir = folder
	start := time.Now()
	err := command.Run()
	elapsed := time.Since(start)
	// Linters report findings, and files that they cannot read, with statuses 1 and 2.
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() < 1 || exit.ExitCode() > 2) {
		return 0, 0, err
	}
	return elapsed, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10, nil
}
