cpdef tuple quick_words_in(str piece)
