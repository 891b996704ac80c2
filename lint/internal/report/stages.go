package report

// StageReport is the result of Stages. Its JSON encoding is the documented output of tfk8slint stages.
type StageReport struct {
	Version int          `json:"version"`
	Roots   []RootStages `json:"roots"`
	Errors  []Message    `json:"errors"`
	// Notices tell of files that were not read, which may call for further applies.
	Notices []Message `json:"notices,omitempty"`
}

// RootStages is the way to bring one root up from empty state.
type RootStages struct {
	Path string `json:"path"`
	// Environment is the one that the stages are for, if the root has any. They assume its VarFiles and Workspace.
	Environment string   `json:"environment,omitempty"`
	VarFiles    []string `json:"var_files,omitempty"`
	Workspace   string   `json:"workspace,omitempty"`
	// Terragrunt is true for a unit, which terragrunt applies.
	Terragrunt bool `json:"terragrunt,omitempty"`
	// Stages are the fewest applies that work. The last has no targets. It is empty when no order works.
	Stages []Stage `json:"stages"`
	// Obstacles say why no order works.
	Obstacles []string `json:"obstacles"`
	Waits     []Wait   `json:"waits"`
	// Split lists the roots that this one would become, in the order of their applies, so that
	// none needs -target or feeds a provider from its own resources. It is empty when one root will do.
	Split []SplitRoot `json:"split"`
	// OtherErrors counts the findings of severity error that no order cures.
	OtherErrors int `json:"other_errors"`
}

// Stage is one apply.
type Stage struct {
	// Targets are the addresses to give to -target.
	Targets []string `json:"targets"`
	Reason  string   `json:"reason"`
}

// Wait says that Blocked cannot be planned until On has been applied. Stages count from 1.
type Wait struct {
	Blocked      string `json:"blocked"`
	BlockedStage int    `json:"blocked_stage"`
	On           string `json:"on"`
	OnStage      int    `json:"on_stage"`
	// Reason continues a sentence that starts with Blocked.
	Reason string `json:"reason"`
}

// SplitRoot is one root of a split configuration.
type SplitRoot struct {
	// Resources are the addresses of its resources and whole modules.
	Resources []string `json:"resources"`
}
