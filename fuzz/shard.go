package fuzz

import "fmt"

// ParseShard reads I/N, where I counts from 1, and returns an index that counts from 0.
func ParseShard(text string) (index, count int, err error) {
	if _, err := fmt.Sscanf(text+"\n", "%d/%d\n", &index, &count); err != nil || index < 1 || index > count || count > Lanes {
		return 0, 0, fmt.Errorf("--shard %q: want I/N, with I from 1 to N and N at most %d", text, Lanes)
	}
	return index - 1, count, nil
}
