package lint

import "github.com/tfk8slint/tfk8slint/lint/internal/report"

// ReportVersion is the format version of a Report in JSON. Later releases only add fields.
const ReportVersion = report.Version

// What a run returns.
type (
	// Report is the result of one run. Its JSON encoding is the output of --format json.
	Report = report.Report
	// Summary says how much a run covered.
	Summary = report.Summary
	// Coverage says how many Kubernetes blocks were judged.
	Coverage = report.Coverage
	// Unchecked is a block that was not.
	Unchecked = report.Unchecked
	// Finding is one predicted failure.
	Finding = report.Finding
	// Message is a sentence about a place.
	Message = report.Message
	// Location is a range in a file.
	Location = report.Location
	// Range runs from Start up to, but not including, End.
	Range = report.Range
	// Position is a point in a file.
	Position = report.Position
	// Fix is a set of edits that is certain to remove a finding.
	Fix = report.Fix
	// Edit replaces a range with text.
	Edit = report.Edit
	// When is the moment at which a predicted failure shows.
	When = report.When
	// Severity says how certain and how early a failure is. Greater is more severe.
	Severity = report.Severity
	// StageReport is the result of Stages.
	StageReport = report.StageReport
	// RootStages is the way to bring one root up from empty state.
	RootStages = report.RootStages
	// Stage is one apply.
	Stage = report.Stage
	// Wait says that one thing cannot be planned until another has been applied.
	Wait = report.Wait
	// SplitPart is one root's copy of a module that no split keeps whole.
	SplitPart = report.SplitPart
	// SplitInput is a variable that such a copy gains.
	SplitInput = report.SplitInput
	// SplitOutput is an output that a later root reads.
	SplitOutput = report.SplitOutput
	// SplitReference is an expression that must change when its root is split.
	SplitReference = report.SplitReference
	// SplitRoot is one root of a split configuration.
	SplitRoot = report.SplitRoot
)

// The moments. Later releases may add more.
const (
	AtPlan            = report.AtPlan
	AtApply           = report.AtApply
	AtClusterChange   = report.AtClusterChange
	AtExpiredToken    = report.AtExpiredToken
	AtFreshCheckout   = report.AtFreshCheckout
	AtProviderUpgrade = report.AtProviderUpgrade
	AtNextPlan        = report.AtNextPlan
	AtEveryPlan       = report.AtEveryPlan
	Silently          = report.Silently
)

// The severities.
const (
	Info    = report.Info
	Warning = report.Warning
	Error   = report.Error
)
