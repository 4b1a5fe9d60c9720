"""The mathematics of rigid bodies behind `rigidBodyUtilities`."""
