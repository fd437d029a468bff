from members.notifications.sending import notify

__all__ = ["notify"]
