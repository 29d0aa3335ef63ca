package source

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
)

type batchResponse struct {
	BatchItemFailures []struct {
		ItemIdentifier jsontext.Value `json:"itemIdentifier"`
	} `json:"batchItemFailures"`
}

func reportsFailures(response []byte) bool {
	var r batchResponse
	return json.Unmarshal(response, &r) == nil && len(r.BatchItemFailures) > 0
}

// failedIn returns the records that a partial response names. One that cannot be
// understood fails the whole batch, so that no record is lost to it.
func (m *Mapping) failedIn(response []byte, batch []Record) (failed []Record, err error) {
	if len(bytes.TrimSpace(response)) == 0 {
		return nil, nil
	}
	var r batchResponse
	if err := json.Unmarshal(response, &r); err != nil {
		return nil, &FunctionError{Message: fmt.Sprintf(`the response is neither null nor an object with a list under "batchItemFailures": %.200s`, response)}
	}
	type identifier struct {
		Partition string `json:"partition"`
		Offset    int64  `json:"offset"`
	}
	named := make(map[identifier]bool, len(batch))
	for _, record := range batch {
		named[identifier{m.Group(record.Partition), record.Offset}] = false
	}
	for _, failure := range r.BatchItemFailures {
		id := identifier{Offset: -1}
		err := json.Unmarshal(failure.ItemIdentifier, &id)
		if _, inEvent := named[id]; err != nil || !inEvent {
			return nil, &FunctionError{Message: fmt.Sprintf(`the itemIdentifier %.200s names no record of the event, as {"partition":%q,"offset":%d} would`,
				[]byte(failure.ItemIdentifier), m.Group(batch[0].Partition), batch[0].Offset)}
		}
		named[id] = true
	}
	for _, record := range batch {
		if named[identifier{m.Group(record.Partition), record.Offset}] {
			failed = append(failed, record)
		}
	}
	return failed, nil
}
