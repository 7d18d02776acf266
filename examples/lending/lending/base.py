from app.kit import Extension

extension = Extension("lending", guidance="The team has a bookshelf, from which its members borrow.")
