package syntax

// A symbolTable finds the symbol of a name. It is a hash table with open addressing,
// like the book's. It is quicker than a Go map.
type symbolTable struct {
	// entries has a length that is a power of two, and is at most half full.
	entries []symbolEntry
	count   int
}

// A symbolEntry is empty if its symbol is 0.
type symbolEntry struct {
	key    uint64
	symbol Symbol
}

// shortName is the length up to which a name is its own key, so that no text is compared.
const shortName = 7

// keyOf packs a short name's length and all its bytes. For a long name it is an FNV-1 hash with the
// highest bit set, which no short name's key has.
func keyOf(name string) (key uint64) {
	last := len(name) - 1
	if len(name) < 4 {
		return uint64(len(name))<<56 | uint64(name[0])<<16 | uint64(name[last/2])<<8 | uint64(name[last])
	}
	// These are its first three bytes and its last four, which overlap in a name of under seven.
	key = uint64(len(name))<<56 | uint64(wordAt(name, 0)&0xffffff)<<32 | uint64(wordAt(name, last-3))
	for i := 3; i < last-3; i++ {
		key = key*1099511628211 ^ uint64(name[i]) | 1<<63
	}
	return key
}

func wordAt(text string, at int) uint32 {
	text = text[at : at+4]
	return uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
}

// slotOf returns the index at which the search for a key starts, before it is cut to the table's size.
// This is Fibonacci hashing: the factor is 2⁶⁴ over the golden ratio, and the product's high bits are the best mixed.
func slotOf(key uint64) int { return int((key ^ key>>29) * 0x9e3779b97f4a7c15 >> 36) }

// Intern returns the symbol of a name.
func (b *Builder) Intern(name string) Symbol { return b.lookup(name, true) }

// Find returns the symbol of a name, or 0 if it has none.
func (b *Builder) Find(name string) Symbol { return b.lookup(name, false) }

func (b *Builder) lookup(name string, adds bool) Symbol {
	if name == "" {
		return 0
	}
	key, entries := keyOf(name), b.symbols.entries
	for i := slotOf(key); len(entries) > 0; i++ {
		entry := &entries[i&(len(entries)-1)]
		if entry.key == key && (len(name) <= shortName || b.Names[entry.symbol] == name) {
			return entry.symbol
		}
		if entry.symbol == 0 {
			break
		}
	}
	if !adds {
		return 0
	}
	symbol := b.addSymbol(name)
	b.symbols.add(symbolEntry{key, symbol})
	return symbol
}

// Fresh returns a symbol that differs from every other of the same spelling.
func (b *Builder) Fresh(name string) Symbol {
	symbol := b.addSymbol(name)
	b.fresh = append(b.fresh, symbol)
	return symbol
}

func (b *Builder) addSymbol(name string) Symbol {
	b.Names = append(b.Names, name)
	return Symbol(len(b.Names) - 1)
}

func (s *symbolTable) add(entry symbolEntry) {
	if 2*s.count >= len(s.entries) {
		s.grow()
	}
	i := slotOf(entry.key)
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
