"""Errors that a user can act on. Each message names the cause and the way out."""


class EntailstoreError(Exception):
    """Base class of every error that entailstore raises on purpose."""


class InputError(EntailstoreError, ValueError):
    """A file, question, option or argument can't be used as given."""


class NotFoundError(InputError, LookupError):
    """The store holds no such concept, document or decision."""


class AssetError(EntailstoreError):
    """A model, the server or an optional package is missing and can't be fetched."""


class StoreError(EntailstoreError):
    """The database refused an operation."""


class UnavailableError(StoreError):
    """The database can't be reached or started."""


class PartialLoadError(InputError):
    """Some files or records could not be read. All others were loaded, as `report` tells."""

    def __init__(self, message: str, report: object = None) -> None:
        super().__init__(message)
        self.report = report


class ConsentError(InputError):
    """The operation would destroy data, and was not told that it may."""


class EmptyStoreError(StoreError):
    """The store holds no document yet."""

    def __init__(self) -> None:
        super().__init__("The store is empty. Fill it with `entailstore load PATH`, or try `entailstore demo`.")
