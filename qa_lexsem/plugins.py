"""Finding plugins through their entry point, for our own plugin manager or for a host's."""

import warnings
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from importlib.metadata import entry_points
from typing import Any

import pluggy

from qa_lexsem import hookspecs
from qa_lexsem.errors import LexsemError

NOT_IN_BASELINE = ("classes", "contexts", "corrections", "definitions", "functions", "spans")
_PAPER = "paper-"  # opens the name of a strategy's form in the papers, which is switched off with it


@dataclass(frozen=True)
class Plugin:
    name: str
    distribution: str
    state: str
    """`loaded`, `off`, or `failed: ` and the cause."""
    hooks: tuple[str, ...] = ()


def load_plugins(
    disable: Collection[str] = (), extra: Iterable[object] = ()
) -> tuple[pluggy.PluginManager, list[Plugin]]:
    """A new plugin manager, and what became of each installed plugin."""
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    report = add_plugins(manager, disable)
    for plugin in extra:
        try:
            _register(manager, plugin, None)
        except (pluggy.PluginValidationError, ValueError) as error:
            raise LexsemError(f"The plugin {plugin!r} cannot be used: {error}") from error
    return manager, report


def add_hooks(manager: pluggy.PluginManager) -> None:
    """Add our hooks to a host's manager, and let it recognise our plugins whatever its project name."""
    if any(getattr(caller.spec, "namespace", None) is hookspecs for caller in vars(manager.hook).values()):
        return
    if manager.project_name != hookspecs.PROJECT:
        # A manager sees only the markers of its own project, unless these two methods are overridden.
        ours = pluggy.PluginManager(hookspecs.PROJECT)
        for method in ("parse_hookspec_opts", "parse_hookimpl_opts"):
            setattr(manager, method, _either(getattr(manager, method), getattr(ours, method)))
    manager.add_hookspecs(hookspecs)


def add_plugins(manager: pluggy.PluginManager, disable: Collection[str] = ()) -> list[Plugin]:
    """Add our hooks and every installed plugin to a manager. One that fails does not stop the rest."""
    add_hooks(manager)
    installed = sorted(entry_points(group=hookspecs.PROJECT), key=lambda point: point.value)
    if unknown := set(disable) - {point.name for point in installed}:
        choices = ", ".join(sorted(point.name for point in installed))
        raise LexsemError(f"There is no plugin '{min(unknown)}' to switch off. Installed: {choices}.")
    report = []
    for point in installed:
        distribution = point.dist.name if point.dist else ""
        names = {point.name, point.name.removeprefix(_PAPER)}
        if any(name in disable or manager.is_blocked(name) for name in names):
            report.append(Plugin(point.name, distribution, "off"))
            continue
        name = f"{distribution}:{point.name}" if manager.has_plugin(point.name) else point.name
        try:
            hooks = _register(manager, point.load(), name)
            report.append(Plugin(point.name, distribution, "loaded", hooks))
        except (Exception, SystemExit) as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            warnings.warn(
                f"The plugin '{point.name}' of {distribution} failed to load: {cause}", stacklevel=2
            )
            report.append(Plugin(point.name, distribution, f"failed: {cause}"))
    return sorted(report, key=lambda plugin: plugin.name)


def _either(first: Callable[..., Any], second: Callable[..., Any]) -> Callable[..., Any]:
    return lambda holder, name: second(holder, name) if (found := first(holder, name)) is None else found


def _register(manager: pluggy.PluginManager, plugin: object, name: str | None) -> tuple[str, ...]:
    try:
        if not manager.is_registered(plugin):
            manager.register(plugin, name)
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        if error.plugin is plugin:  # a host's own plugins may still be waiting for their hooks
            if manager.is_registered(plugin):
                manager.unregister(plugin)
            raise
    if not (callers := manager.get_hookcallers(plugin)):
        manager.unregister(plugin)
        raise ValueError("it has no function marked with qa_lexsem.hookimpl")
    return tuple(caller.name for caller in callers)
