package helm

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/spelling"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart"
	"github.com/tfk8slint/tfk8slint/rules/internal/message"
	"github.com/tfk8slint/tfk8slint/rules/internal/provider"
)

// chartProblems returns what keeps Helm from getting at a release's chart. Helm stops at the first, so this does too.
func chartProblems(pass *lint.Pass, resource *eval.Resource, release *chart.Release) []lint.Problem {
	problem := chartProblem(pass, resource, release)
	if problem == nil {
		return nil
	}
	// The helm 2 provider plans a release whose chart it cannot get.
	// It passes on Helm's error with no words of its own.
	if release.Chart == nil && !usesHelm3Provider(pass, resource) {
		problem.When = whenInstalled(resource)
		if release.Broken {
			problem.Predicts = loadFailure(release)
		}
	}
	return []lint.Problem{*problem}
}

func chartProblem(pass *lint.Pass, resource *eval.Resource, release *chart.Release) *lint.Problem {
	if !release.Reference.Known {
		return nil
	}
	isMissing := errors.Is(release.LoadError, fs.ErrNotExist)
	if release.Dir != "" && !isMissing {
		if problem := uncopiedProblem(pass, release); problem != nil {
			return problem
		}
		return localProblem(pass, resource, release)
	}
	if problem := repositoryProblem(pass.Root, release); problem != nil {
		return problem
	}
	if isMissing {
		return missingProblem(pass, resource, release)
	}
	return lackProblem(release)
}

// loadFailure returns why Helm cannot load a chart, without the YAML parser's part, which may quote the file.
func loadFailure(release *chart.Release) string {
	cause, _, _ := strings.Cut(release.LoadError.Error(), ": error converting")
	return fmt.Sprintf("%.120s", cause)
}

// missingProblem is for a chart's path with nothing at it.
func missingProblem(pass *lint.Pass, resource *eval.Resource, release *chart.Release) *lint.Problem {
	argument := release.Body.Attr("chart")
	name := release.Reference.Name
	hasChart := "has the chart " + message.Quote(argument, name)
	looksLikePath := strings.Contains(name, "/")

	problem := &lint.Problem{Value: argument, Subject: "chart"}
	if looksLikePath {
		problem.Message = hasChart + ", and there is nothing at that path"
		problem.Predicts = "path … not found"
		problem.Help = "Correct the path, or put the chart there before this check. " +
			"A relative path starts at the folder where Terraform runs."
	} else {
		problem.Message = hasChart + ", but no repository and no folder of that name"
		problem.Predicts = "non-absolute URLs should be in form of repo_name/path_to_chart"
		problem.Help = "Set repository, or give the chart's path."
	}
	meant := meantPath(pass, resource, name)
	if meant != "" {
		problem.Help = "Did you mean " + meant + "?"
	}
	// With no chart nearby that it could be a slip for, a script or a submodule may well fill the folder.
	isUnexplained := looksLikePath && meant == ""
	switch {
	case pass.Root.IsSupplied(name), isFetchedFirst(pass, resource, name):
		problem.Doubts.Add(lint.SuppliedFile)
	case !pass.Root.Standalone():
		problem.Doubts.Add(lint.CallerDecides)
	case isUnexplained || hasProvisioners(pass) || resource.Undecided():
		problem.Doubts.Add(lint.Rescuable)
	}
	return problem
}

// isFetchedFirst reports whether a release waits for a script that names the top folder of its chart's path.
func isFetchedFirst(pass *lint.Pass, resource *eval.Resource, chartPath string) bool {
	if usesHelm3Provider(pass, resource) {
		return false // It needs the chart during the plan, before any script runs.
	}
	withoutLeadingDots := strings.TrimLeft(path.Clean(chartPath), "./")
	topFolder, _, _ := strings.Cut(withoutLeadingDots, "/")
	namesFolder := func(script *eval.Body) bool {
		return strings.Contains(pass.Root.Sketch(script.Attr("command")), topFolder)
	}
	return slices.ContainsFunc(pass.Root.Provisioned(), func(block *eval.Resource) bool {
		return resource.DependsOn(block) && slices.ContainsFunc(provider.LocalExecs(block), namesFolder)
	})
}

// hasProvisioners reports whether the root runs scripts, which may fetch a chart or its dependencies.
func hasProvisioners(pass *lint.Pass) bool { return len(pass.Root.Provisioned()) > 0 }

// meantPath names a chart that is beside the block's own file, or has nearly the same name. It may return "".
func meantPath(pass *lint.Pass, resource *eval.Resource, missing string) string {
	moduleDir := filepath.ToSlash(filepath.Dir(resource.Range().Filename))
	beside, _ := pass.Root.ListFiles(moduleDir, path.Join(missing, "Chart.yaml"))
	if len(beside) > 0 && !path.IsAbs(missing) {
		escaped := strings.Trim(quoteOwn(path.Clean(missing)), `"`)
		return `"${path.module}/` + escaped + `"`
	}
	neighbours, _ := pass.Root.ListFiles(path.Dir(missing), "*/Chart.yaml")
	for i, file := range neighbours {
		neighbours[i] = path.Dir(file)
	}
	const maxEdits = 3
	if nearest := spelling.Nearest(path.Base(missing), neighbours, maxEdits); nearest != "" {
		return "the folder " + quoteOwn(nearest)
	}
	return ""
}

// localProblem judges a chart that is in the repository.
func localProblem(pass *lint.Pass, resource *eval.Resource, release *chart.Release) *lint.Problem {
	argument := release.Body.Attr("chart")
	shown := message.Quote(argument, release.Reference.Name)
	meansRepository := release.Reference.Repository != "" && !release.Reference.IsPath()
	switch {
	case release.Chart == nil && !release.Broken:
		return nil // We could not read the chart, but Helm may.
	case meansRepository:
		return shadowedProblem(pass, release, shown)
	case release.Broken:
		return brokenChartProblem(pass, release, shown)
	case release.Chart.Metadata.Type == "library":
		return &lint.Problem{
			Value:    argument,
			Subject:  "chart",
			Message:  "has the chart " + shown + ", which is a library",
			Predicts: "library charts are not installable",
			When:     whenInstalled(resource),
			Help:     "Install a chart that depends on it.",
		}
	case len(release.Chart.Missing()) > 0 && release.Switch("dependency_update") == chart.Off:
		return missingDependencyProblem(pass, release, shown)
	}
	return localVersionProblem(pass, resource, release)
}

// shadowedProblem is for a folder that has the name of a repository's chart.
func shadowedProblem(pass *lint.Pass, release *chart.Release, shownChart string) *lint.Problem {
	problem := &lint.Problem{
		Value:   release.Body.Attr("chart"),
		Subject: "chart",
		Message: "names the chart " + shownChart + " of a repository, " +
			"but Helm loads the folder of that name in its place",
		Predicts: "Unable to load chart",
		Help:     "Rename the folder. To install the local chart instead, remove the arguments repository and version.",
	}
	if release.Chart != nil {
		// The folder is a chart, so nothing fails.
		problem.Severity = report.Warning
		problem.Predicts = "the local chart is installed, whatever repository and version say"
		problem.When = report.Silently
	}
	if !pass.Root.Standalone() {
		problem.Doubts.Add(lint.CallerDecides)
	}
	return problem
}

func brokenChartProblem(pass *lint.Pass, release *chart.Release, shownChart string) *lint.Problem {
	if release.IsWrittenByApply() {
		return nil // The apply may write the rest of the chart.
	}
	problem := &lint.Problem{
		Value:    release.Body.Attr("chart"),
		Subject:  "chart",
		Message:  fmt.Sprintf("has the chart %s, which Helm cannot load: %s", shownChart, loadFailure(release)),
		Predicts: "Unable to load chart",
		Help:     "`helm lint` on the chart shows the mistake.",
	}
	if files, _ := pass.Root.ListFiles(release.Dir, "**"); len(files) == 0 {
		problem.Doubts.Add(lint.Rescuable)
		problem.Help = "The folder is empty. If it is a git submodule, check that out too."
	}
	return problem
}

func missingDependencyProblem(pass *lint.Pass, release *chart.Release, shownChart string) *lint.Problem {
	dependency := quoteOwn(release.Chart.Missing()[0].Name)
	problem := &lint.Problem{
		Value:   release.Body.Attr("chart"),
		Subject: "dependency",
		Message: fmt.Sprintf("has the chart %s, whose dependency %s is not in its charts/ folder",
			shownChart, dependency),
		Predicts: "in Chart.yaml, but missing in charts/ directory",
		Help: "Set dependency_update = true, or run `helm dependency build` first. " +
			"Helm needs the dependency even if its condition is false.",
	}
	// Each of these suggests that an earlier step runs helm dependency build.
	if release.Chart.HasLock || gitIgnoresDependencies(pass, release.Dir) || hasProvisioners(pass) {
		problem.Doubts.Add(lint.Rescuable)
		problem.When = report.AtFreshCheckout
	}
	return problem
}

// gitIgnoresDependencies reports whether a chart's .gitignore keeps out what helm dependency build fetches.
func gitIgnoresDependencies(pass *lint.Pass, dir string) bool {
	if found, _ := pass.Root.ListFiles(dir, ".gitignore"); len(found) == 0 {
		return false
	}
	text, _ := pass.Root.ReadFile(path.Join(dir, ".gitignore")).Text()
	return strings.Contains(text, "charts") || strings.Contains(text, ".tgz")
}

// localVersionProblem finds a version other than the local chart's own.
func localVersionProblem(pass *lint.Pass, resource *eval.Resource, release *chart.Release) *lint.Problem {
	asked := release.Reference.Version
	own := release.Chart.Metadata.Version
	selected := provider.ReleaseOf(pass, resource.ProviderSource())
	if asked == "" || strings.TrimPrefix(asked, "v") == strings.TrimPrefix(own, "v") {
		return nil
	}
	if !selected.AtLeast("3.0.0") {
		return nil // The helm 2 provider ignores the version of a local chart.
	}
	if resource.Mode() != module.Managed {
		return nil // A helm_template does not compare the two.
	}
	argument := release.Body.Attr("version")
	problem := &lint.Problem{
		Value:   argument,
		Subject: "version",
		Message: fmt.Sprintf("asks for the version %s, but its local chart has %s",
			message.Quote(argument, asked), quoteOwn(own)),
		Predicts: "Planned version is different from configured version",
		Help:     "Remove the version argument. A local chart takes its version from Chart.yaml.",
	}
	if !selected.Pinned {
		problem.Doubts.Add(lint.ProviderRelease)
		problem.When = report.AtProviderUpgrade
	}
	return problem
}
