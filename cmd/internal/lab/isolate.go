package lab

import (
	"fmt"
	"os"
)

// scratchVariable names the temporary folder of the isolated copy, and tells it that it is the copy.
const scratchVariable = "TFK8SLINT_LAB_SCRATCH"

// Isolated reports whether this process is the copy that Isolate starts.
func Isolated() bool { return os.Getenv(scratchVariable) != "" && os.Getpid() == 1 }

// Isolate runs this program again in new network, process and mount namespaces, and exits with its
// status. In that copy it returns. Call it first thing in main or TestMain.
//
// However either process ends, the kernel kills all that the copy started and frees os.TempDir,
// which is private to it. It needs root or unprivileged user namespaces.
func Isolate() {
	var err error
	if Isolated() {
		err = furnish(os.Getenv(scratchVariable))
		if err == nil {
			return
		}
	} else {
		var status int
		status, err = runIsolatedCopy()
		if err == nil {
			os.Exit(status)
		}
	}
	fmt.Fprintln(os.Stderr, "lab: cannot set up the namespaces, which needs root or user namespaces:", err)
	os.Exit(2)
}
