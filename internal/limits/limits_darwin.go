package limits

// macOS has no limits of its own.
var systemResources map[string]int
