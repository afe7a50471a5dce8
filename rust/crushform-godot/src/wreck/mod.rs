//! What follows the dents: attachments, wheels and collision shapes.
