package attention

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// maxResults bounds the done reasons, and the error reasons, which outlive their records.
const maxResults = 256

// A reason is one unseen event.
type reason struct {
	Cause   Cause     `json:"cause"`
	Record  string    `json:"record,omitempty"` // its id, for Block, Error and Done
	Message string    `json:"message,omitempty"`
	Since   time.Time `json:"since"`
	Order   uint64    `json:"order"`
}

// reasons holds the unseen events. A program can raise and withdraw them millions of times,
// so neither looks at the others.
type reasons struct {
	clock  uint64                      // orders reasons and blocks; times can be equal
	alerts []reason                    // oldest first
	others map[Cause]map[string]reason // by record id, or under ""
}

func (rs *reasons) tick() uint64 {
	rs.clock++
	return rs.clock
}

// add puts r in the place of the last reason like it, whose wait it continues. But an alert
// from before the newest block stays, because it must outlast that block and r must not.
// So there are two alerts at most for each block, and two more.
func (rs *reasons) add(r reason, newestBlock uint64) {
	r.Order = rs.tick()
	if !r.Cause.alert() {
		if old, ok := rs.others[r.Cause][r.Record]; ok {
			r.Since = old.Since
		}
	}
	for i := len(rs.alerts) - 1; i >= 0 && rs.alerts[i].Order > newestBlock; i-- {
		if rs.alerts[i].Cause == r.Cause {
			r.Since = rs.alerts[i].Since
			rs.alerts = append(rs.alerts[:i], rs.alerts[i+1:]...)
		}
	}
	rs.put(r)
}

func (rs *reasons) put(r reason) {
	if r.Cause.alert() {
		rs.alerts = append(rs.alerts, r)
		return
	}
	if rs.others == nil {
		rs.others = map[Cause]map[string]reason{}
	}
	if rs.others[r.Cause] == nil {
		rs.others[r.Cause] = map[string]reason{}
	}
	alike := rs.others[r.Cause]
	alike[r.Record] = r
	if r.Cause.result() && len(alike) > maxResults {
		forgetOlderHalf(alike)
	}
}

func forgetOlderHalf(alike map[string]reason) {
	orders := make([]uint64, 0, len(alike))
	for _, r := range alike {
		orders = append(orders, r.Order)
	}
	slices.Sort(orders)
	maps.DeleteFunc(alike, func(_ string, r reason) bool { return r.Order < orders[len(orders)/2] })
}

// reword changes a reason's message, if it still stands.
func (rs *reasons) reword(cause Cause, record, message string) {
	if r, ok := rs.others[cause][record]; ok {
		r.Message = message
		rs.put(r)
	}
}

// withdraw removes a reason that is not an alert, and reports whether it stood.
func (rs *reasons) withdraw(cause Cause, record string) bool {
	_, found := rs.others[cause][record]
	delete(rs.others[cause], record)
	return found
}

// raisedSince reports whether a reason that is not an alert stands from start or later.
func (rs *reasons) raisedSince(cause Cause, start time.Time) bool {
	for _, r := range rs.others[cause] {
		if !r.Since.Before(start) {
			return true
		}
	}
	return false
}

// withdrawAlerts removes the alerts raised after a moment on the clock.
func (rs *reasons) withdrawAlerts(after uint64) {
	for len(rs.alerts) > 0 && rs.alerts[len(rs.alerts)-1].Order > after {
		rs.alerts = rs.alerts[:len(rs.alerts)-1]
	}
}

// withdrawAllBut removes every reason but those with the given causes.
func (rs *reasons) withdrawAllBut(kept ...Cause) {
	rs.alerts = nil
	maps.DeleteFunc(rs.others, func(cause Cause, _ map[string]reason) bool { return !slices.Contains(kept, cause) })
}

func (rs *reasons) each(visit func(reason)) {
	for _, r := range rs.alerts {
		visit(r)
	}
	for _, alike := range rs.others {
		for _, r := range alike {
			visit(r)
		}
	}
}

// shown returns the most pressing reason, the newest among equals.
func (rs *reasons) shown() Reason {
	var shown Reason
	bestRank, newest := -1, uint64(0)
	rs.each(func(r reason) {
		rank, source, _ := r.Cause.describe()
		if rank < bestRank {
			return
		}
		if rank > bestRank || r.Since.Before(shown.Since) {
			shown.Since = r.Since
		}
		if rank > bestRank || r.Order > newest {
			shown.Source, shown.Message, shown.Cause = source, r.Message, r.Cause
			bestRank, newest = rank, r.Order
		}
	})
	return shown
}

type savedReasons struct {
	List  []reason `json:"list,omitempty"` // oldest first
	Clock uint64   `json:"clock"`
}

func (rs reasons) MarshalJSON() ([]byte, error) {
	saved := savedReasons{Clock: rs.clock}
	rs.each(func(r reason) { saved.List = append(saved.List, r) })
	slices.SortFunc(saved.List, func(a, b reason) int { return cmp.Compare(a.Order, b.Order) })
	return json.Marshal(saved)
}

func (rs *reasons) UnmarshalJSON(data []byte) error {
	var saved savedReasons
	err := json.Unmarshal(data, &saved)
	*rs = reasons{clock: saved.Clock}
	for _, r := range saved.List {
		rs.put(r)
	}
	return err
}
