package diff

import "sync"

// A Memo remembers recent results, such as an engine's compiled schemas, in
// bounded memory. It is safe for concurrent use.
type Memo[K comparable, V any] struct {
	mu            sync.Mutex
	recent, older map[K]func() (V, error)
}

// NewMemo returns an empty memo.
func NewMemo[K comparable, V any]() *Memo[K, V] {
	return &Memo[K, V]{recent: map[K]func() (V, error){}}
}

// Get returns what compute returns, calling it only if key is not remembered.
func (m *Memo[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	const generation = 256
	m.mu.Lock()
	once := m.recent[key]
	if once == nil {
		if once = m.older[key]; once == nil {
			once = sync.OnceValues(compute)
		}
		if len(m.recent) == generation {
			m.recent, m.older = map[K]func() (V, error){}, m.recent
		}
		m.recent[key] = once
	}
	m.mu.Unlock()
	return once()
}
