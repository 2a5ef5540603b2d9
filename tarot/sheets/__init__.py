from tarot.sheets.checking import check
