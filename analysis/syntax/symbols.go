package syntax

// A symbolTable finds the symbol of a name. It is a hash table with open addressing and
// the FNV-1a hash, like the book's. With a Go map, parsing took a tenth longer.
type symbolTable struct {
	// entries has a length that is a power of two, and is at most half full.
	entries []symbolEntry
	count   int
}

// A symbolEntry is empty if its symbol is 0.
type symbolEntry struct {
	hash   uint32
	symbol Symbol
}

// Intern returns the symbol of a name.
func (b *Builder) Intern(name string) Symbol {
	if name == "" {
		return 0
	}
	hash, entries := hashOf(name), b.symbols.entries
	for i := int(hash); len(entries) > 0; i++ {
		entry := entries[i&(len(entries)-1)]
		if entry.symbol == 0 {
			break
		}
		if entry.hash == hash && b.Names[entry.symbol] == name {
			return entry.symbol
		}
	}
	symbol := b.Fresh(name)
	b.symbols.add(symbolEntry{hash, symbol})
	return symbol
}

// Fresh returns a symbol that differs from every other of the same spelling.
func (b *Builder) Fresh(name string) Symbol {
	b.Names = append(b.Names, name)
	return Symbol(len(b.Names) - 1)
}

func hashOf(name string) uint32 {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	return hash
}

func (s *symbolTable) add(entry symbolEntry) {
	if 2*s.count >= len(s.entries) {
		s.grow()
	}
	i := int(entry.hash)
	for s.entries[i&(len(s.entries)-1)].symbol != 0 {
		i++
	}
	s.entries[i&(len(s.entries)-1)] = entry
	s.count++
}

func (s *symbolTable) grow() {
	old := s.entries
	s.entries, s.count = make([]symbolEntry, max(4*len(old), 32)), 0
	for _, entry := range old {
		if entry.symbol != 0 {
			s.add(entry)
		}
	}
}
