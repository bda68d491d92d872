"""What the grammar builds is frozen before anyone else sees it."""

from dataclasses import FrozenInstanceError


class Freezable:
    """The grammar fills in its fields. Once it is frozen, setting one raises an error."""

    def freeze(self) -> None:
        """Also freezes all that it holds."""
        fields = self.__dict__
        if "_frozen" not in fields:
            fields["_frozen"] = True
            for value in fields.values():
                for part in value if isinstance(value, tuple) else (value,):
                    if isinstance(part, Freezable):
                        part.freeze()

    def __setattr__(self, name: str, value: object) -> None:
        fields = self.__dict__
        if "_frozen" in fields:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        fields[name] = value
