package diff

// A GateSummary is what a gate's report has beyond its findings, which are the changes.
type GateSummary struct {
	// Candidates are as they were asked for.
	Candidates []string `json:"candidates"`
	// Bumps are the versions that differ between the pin and the candidate.
	Bumps []Bump `json:"bumps"`
	// Control is how many records or checks the pin gave alike when run against itself.
	Control int `json:"control"`
	// Moved names the sides that changed: "candidate", "go" and "pin".
	Moved []string `json:"moved"`
}

// A Bump is a package, Node or Kafka at two versions. One that is not installed has none.
type Bump struct {
	Name      string `json:"name"`
	Pin       string `json:"pin"`
	Candidate string `json:"candidate"`
}
